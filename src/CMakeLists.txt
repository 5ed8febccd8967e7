# The ITK module's compiled part. The other folders here make up the Analysis and Preview libraries.
file(GLOB Microcalcification_SRCS CONFIGURE_DEPENDS kernels/*.cxx segmentation/*.cxx features/*.cxx)
itk_module_add_library(Microcalcification ${Microcalcification_SRCS})

target_compile_features(Microcalcification PUBLIC cxx_std_17)
target_compile_options(Microcalcification PRIVATE -ffp-contract=off -fno-math-errno)
target_include_directories(Microcalcification PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(Microcalcification LINK_PRIVATE hwy::hwy Threads::Threads)
