# The ITK module's compiled part. The other folders here make up the Analysis and Preview libraries.
file(GLOB Microcalcification_SRCS CONFIGURE_DEPENDS kernels/*.cxx segmentation/*.cxx features/*.cxx)
itk_module_add_library(Microcalcification ${Microcalcification_SRCS})

target_compile_features(Microcalcification PUBLIC cxx_std_17)
target_compile_options(Microcalcification PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-ffp-contract=off -fno-math-errno>)
target_include_directories(Microcalcification PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(Microcalcification LINK_PRIVATE hwy::hwy Threads::Threads)

# At each build, and now for the linter.
set(write_build_id ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR}/.. -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/BuildId.inc
  -DTOOLS=${PROJECT_VERSION}-${CMAKE_CXX_COMPILER_VERSION}-${ITK_VERSION} -P ${CMAKE_CURRENT_SOURCE_DIR}/../cmake/BuildId.cmake)
execute_process(COMMAND ${write_build_id})
add_custom_target(MicrocalcificationBuildId COMMAND ${write_build_id} BYPRODUCTS BuildId.inc VERBATIM)
add_dependencies(Microcalcification MicrocalcificationBuildId)
