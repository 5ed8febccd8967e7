# Stands in for a build tree of Slicer, for scripts/check-extension. It has the variables that an extension reads, with
# the system's shared ITK and DCMTK as Slicer's own.
find_package(ITK REQUIRED)
find_package(DCMTK REQUIRED CONFIG)
set(Slicer_LAUNCH_COMMAND ${CMAKE_COMMAND} -E env)
set(Slicer_CLIMODULES_BIN_DIR lib/Slicer-5.10/cli-modules)
set(Slicer_INSTALL_CLIMODULES_BIN_DIR ./${Slicer_CLIMODULES_BIN_DIR})
set(Slicer_INSTALL_CLIMODULES_SHARE_DIR ./share/Slicer-5.10/cli-modules)
set(Slicer_EXTENSION_CPACK CPack)
set(CPACK_GENERATOR TGZ)
file(TOUCH ${CMAKE_BINARY_DIR}/Nothing.cmake)
set(Slicer_USE_FILE ${CMAKE_BINARY_DIR}/Nothing.cmake)
set(Slicer_EXTENSION_GENERATE_CONFIG ${Slicer_USE_FILE})
