# Installation, and the files that find_package(Microcalcification) reads.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Microcalcification)

install(TARGETS Microcalcification EXPORT MicrocalcificationTargets)
if(TARGET Analysis)
  install(TARGETS Analysis EXPORT MicrocalcificationTargets)
endif()
install(EXPORT MicrocalcificationTargets NAMESPACE Microcalcification:: DESTINATION ${package_dir})
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/Microcalcification)
install(FILES LICENSE TYPE DOC)
install(PROGRAMS workflow/microcalc-pacs TYPE BIN)
install(FILES workflow/Snakefile DESTINATION ${CMAKE_INSTALL_DATADIR}/microcalc)

configure_package_config_file(cmake/MicrocalcificationConfig.cmake.in cmake/MicrocalcificationConfig.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(cmake/MicrocalcificationConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/cmake/MicrocalcificationConfig.cmake
  ${PROJECT_BINARY_DIR}/cmake/MicrocalcificationConfigVersion.cmake
  DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY docs/ TYPE DOC)
  include(cmake/DebianPackage.cmake)
endif()
