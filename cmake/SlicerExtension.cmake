# The build as a 3D Slicer extension, which Slicer's tools start by giving Slicer_DIR.
# The superbuild makes what Slicer lacks, and the modules use Slicer's own ITK and DCMTK. They need no VTK.
set(EXTENSION_NAME Microcalcification)
set(EXTENSION_CATEGORY "Quantification")
set(EXTENSION_CONTRIBUTORS "The Microcalcification project")
set(EXTENSION_DESCRIPTION "Finds and scores microcalcification clusters in mammograms. For research only.")
set(EXTENSION_DEPENDS "NA")
set(EXTENSION_LICENSE_FILE ${PROJECT_SOURCE_DIR}/LICENSE)
set(EXTENSION_README_FILE ${PROJECT_SOURCE_DIR}/docs/slicer.md)

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})

set(MICROCALC_SUPPLIED ITK DCMTK zlib)
set(MICROCALC_BUILD_TESTS OFF)
set(toolkit_options -DMICROCALC_FOR_SLICER:BOOL=ON -DITK_DIR:PATH=${ITK_DIR} -DDCMTK_DIR:PATH=${DCMTK_DIR}
  "-DMICROCALC_LAUNCHER:STRING=${Slicer_LAUNCH_COMMAND}")
include(${CMAKE_CURRENT_LIST_DIR}/superbuild/SuperBuild.cmake)

# Where the build tree's launcher looks for modules.
set(modules ${stage}/lib/microcalc/slicer)
set(in_build ${PROJECT_BINARY_DIR}/${Slicer_CLIMODULES_BIN_DIR}/$<$<BOOL:${CMAKE_CONFIGURATION_TYPES}>:$<CONFIG>>)
add_custom_target(modules ALL COMMAND ${CMAKE_COMMAND} -E copy_directory ${modules} ${in_build} VERBATIM)
add_dependencies(modules toolkit)

install(DIRECTORY ${modules}/ DESTINATION ${Slicer_INSTALL_CLIMODULES_BIN_DIR} USE_SOURCE_PERMISSIONS
  COMPONENT RuntimeLibraries)
install(DIRECTORY ${prefix}/licenses DESTINATION ${Slicer_INSTALL_CLIMODULES_SHARE_DIR} COMPONENT RuntimeLibraries)
install(FILES LICENSE DESTINATION ${Slicer_INSTALL_CLIMODULES_SHARE_DIR} COMPONENT RuntimeLibraries)

include(${Slicer_EXTENSION_GENERATE_CONFIG})
include(${Slicer_EXTENSION_CPACK})
