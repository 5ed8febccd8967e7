file(GLOB sources CONFIGURE_DEPENDS *.cxx)
list(FILTER sources EXCLUDE REGEX "Main\\.cxx$")
add_library(SlicerModules STATIC ${sources})
microcalc_import_itk(ITKNrrd ITKIONRRD)
target_link_libraries(SlicerModules PUBLIC Options PRIVATE ITKNrrd)

set(MICROCALC_SLICER_RPATH "" CACHE STRING "Where the installed Slicer modules look first for libraries")
set(folder lib/microcalc/slicer)
file(RELATIVE_PATH slicer_to_lib ${CMAKE_INSTALL_PREFIX}/${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
# CMake leaves system folders out of an RPATH, and Slicer's copies of their libraries would then be found first.
find_package(DCMTK REQUIRED CONFIG)
foreach(library ITKCommon DCMTK::dcmdata)
  get_target_property(file ${library} LOCATION)
  cmake_path(GET file PARENT_PATH parent)
  list(APPEND system_folders ${parent})
endforeach()

foreach(stage Analyze Enhance SubtractBackground Probability Candidates FilterClusters Segment)
  set(module Microcalc${stage})
  string(REGEX REPLACE "(.)([A-Z])" "\\1-\\2" command ${stage})
  string(TOLOWER ${command} command)
  add_executable(${module} Main.cxx)
  target_compile_definitions(${module} PRIVATE MICROCALC_COMMAND="${command}")
  target_link_libraries(${module} PRIVATE SlicerModules)
  set_target_properties(${module} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder}
    BUILD_RPATH "${CMAKE_LIBRARY_OUTPUT_DIRECTORY};${system_folders}"
    INSTALL_RPATH "${MICROCALC_SLICER_RPATH};$ORIGIN/${slicer_to_lib};${system_folders}")
  set(xml ${PROJECT_BINARY_DIR}/${folder}/${module}.xml)
  add_custom_command(TARGET ${module} POST_BUILD COMMAND ${module} --xml > ${xml} BYPRODUCTS ${xml} VERBATIM)
  add_dependencies(programs ${module})
  install(TARGETS ${module} DESTINATION ${folder})
  install(FILES ${xml} DESTINATION ${folder})
endforeach()
