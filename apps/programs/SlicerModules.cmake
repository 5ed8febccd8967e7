# A launcher for each Slicer module, with its description beside it.
set(folder lib/microcalc/slicer)
file(RELATIVE_PATH slicer_to_lib ${CMAKE_INSTALL_PREFIX}/${folder} ${CMAKE_INSTALL_FULL_LIBDIR})

# CMake leaves system folders out of an RPATH, and Slicer's copies of their libraries would then be found first.
if(NOT MICROCALC_SELF_CONTAINED)
  foreach(library ITKCommon DCMTK::dcmdata)
    get_target_property(file ${library} LOCATION)
    cmake_path(GET file PARENT_PATH parent)
    list(APPEND system_folders ${parent})
  endforeach()
endif()

foreach(stage Analyze Enhance SubtractBackground Probability Candidates FilterClusters Segment)
  set(module Microcalc${stage})
  string(REGEX REPLACE "(.)([A-Z])" "\\1-\\2" command ${stage})
  string(TOLOWER ${command} command)
  microcalc_add_launcher(${module} ${command} ${slicer_to_lib})
  set_target_properties(${module} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/${folder}>
    BUILD_RPATH "${CMAKE_LIBRARY_OUTPUT_DIRECTORY};${system_folders}"
    INSTALL_RPATH "${origin};${origin}/${slicer_to_lib};${system_folders}")
  set(xml ${PROJECT_BINARY_DIR}/${folder}/${module}.xml)
  add_custom_command(TARGET ${module} POST_BUILD
    COMMAND ${MICROCALC_LAUNCHER} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${module}> --xml > ${xml}
    BYPRODUCTS ${xml} VERBATIM)
  install(TARGETS ${module} DESTINATION ${folder} COMPONENT programs)
  install(FILES ${xml} DESTINATION ${folder} COMPONENT programs)
endforeach()

# Windows looks for a library beside the program, and an extension is this folder alone.
if(WIN32)
  add_custom_command(TARGET Programs POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/${folder}
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:Programs> ${PROJECT_BINARY_DIR}/${folder})
  install(TARGETS Programs RUNTIME DESTINATION ${folder} COMPONENT programs)
elseif(MICROCALC_FOR_SLICER)
  install(TARGETS Programs LIBRARY DESTINATION ${folder} COMPONENT programs)
endif()
