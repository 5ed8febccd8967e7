# The build as a 3D Slicer extension, which Slicer's tools start by giving Slicer_DIR.
#
# Slicer brings no Highway, libsvm, Boost or OpenJPEG, so the toolkit is an inner project, built on the system's
# packages, and the extension carries its modules with the libraries that they load. They run in processes of their own.
set(EXTENSION_NAME Microcalcification)
set(EXTENSION_CATEGORY "Quantification")
set(EXTENSION_CONTRIBUTORS "The Microcalcification project")
set(EXTENSION_DESCRIPTION "Finds and scores microcalcification clusters in mammograms. For research only.")
set(EXTENSION_DEPENDS "NA")
set(EXTENSION_LICENSE_FILE ${PROJECT_SOURCE_DIR}/LICENSE)
set(EXTENSION_README_FILE ${PROJECT_SOURCE_DIR}/docs/slicer.md)
set(EXTENSION_HOMEPAGE "" CACHE STRING "Where the project is published")
set(EXTENSION_ICONURL "" CACHE STRING "The address of the extension's icon")
set(EXTENSION_SCREENSHOTURLS "" CACHE STRING "The addresses of its screenshots")

find_package(Slicer REQUIRED)
include(${Slicer_USE_FILE})
include(ExternalProject)

set(modules ${PROJECT_BINARY_DIR}/toolkit/lib/microcalc/slicer)
file(RELATIVE_PATH modules_to_libraries /${Slicer_INSTALL_CLIMODULES_BIN_DIR} /${Slicer_INSTALL_THIRDPARTY_LIB_DIR}/microcalc)
ExternalProject_Add(toolkit
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  INSTALL_DIR ${PROJECT_BINARY_DIR}/toolkit
  CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX=<INSTALL_DIR> -DCMAKE_INSTALL_LIBDIR=lib
    -DMICROCALC_SLICER_RPATH=$ORIGIN/${modules_to_libraries})

install(DIRECTORY ${modules}/ DESTINATION ${Slicer_INSTALL_CLIMODULES_BIN_DIR} USE_SOURCE_PERMISSIONS
  COMPONENT RuntimeLibraries)
# In a folder of their own, which is on no library path of Slicer's.
install(CODE "
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES \"${modules}/MicrocalcAnalyze\" RESOLVED_DEPENDENCIES_VAR libraries
    CONFLICTING_DEPENDENCIES_PREFIX conflicts PRE_EXCLUDE_REGEXES \"^(ld-linux|lib(c|m|dl|rt|pthread)[.]so)\")
  file(INSTALL \${libraries} FOLLOW_SYMLINK_CHAIN
    DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${Slicer_INSTALL_THIRDPARTY_LIB_DIR}/microcalc\")"
  COMPONENT RuntimeLibraries)

list(APPEND CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${EXTENSION_NAME};ALL;/")
include(${Slicer_EXTENSION_GENERATE_CONFIG})
include(${Slicer_EXTENSION_CPACK})
