# One library holds the command line, Slicer's modules and what Python calls, and each program is a launcher.
file(GLOB sources CONFIGURE_DEPENDS ../microcalc/*.cxx ../slicer/*.cxx)
add_library(Programs SHARED Entry.cxx ${sources} ${PROJECT_SOURCE_DIR}/python/Core.cxx)
set_target_properties(Programs PROPERTIES OUTPUT_NAME microcalc-programs CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
microcalc_import_itk(ITKNrrd ITKIONRRD)
target_link_libraries(Programs PRIVATE Options Datasets Preview Simulation Paper ITKNrrd)
if(MICROCALC_SELF_CONTAINED AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  # Python may load other copies of ITK beside this one.
  target_link_options(Programs PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/Exports.map)
endif()
install(TARGETS Programs RUNTIME COMPONENT programs LIBRARY COMPONENT programs)

function(microcalc_add_launcher name slicer_command)
  add_executable(${name} Launcher.cxx $<$<PLATFORM_ID:Windows>:Windows.rc>)
  target_compile_definitions(${name} PRIVATE MICROCALC_SLICER_COMMAND="${slicer_command}")
  target_link_libraries(${name} PRIVATE Programs)
  target_link_options(${name} PRIVATE $<$<CXX_COMPILER_ID:MSVC>:/MANIFEST:NO>)
  add_dependencies(programs ${name})
endfunction()

microcalc_add_launcher(microcalc "")
install(TARGETS microcalc COMPONENT programs)
if(NOT WIN32 AND NOT MICROCALC_FOR_SLICER)
  add_custom_command(TARGET microcalc POST_BUILD COMMAND microcalc --man-pages ${PROJECT_BINARY_DIR}/man/man1 VERBATIM)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/man/ TYPE MAN COMPONENT programs)
endif()

include(SlicerModules.cmake)
