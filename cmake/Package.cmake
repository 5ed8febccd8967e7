# Installation, and the files that find_package(Microcalcification) reads.
install(FILES LICENSE TYPE DOC COMPONENT programs)
if(NOT WIN32)
  install(PROGRAMS workflow/microcalc-pacs TYPE BIN COMPONENT programs)
endif()
install(FILES workflow/Snakefile DESTINATION ${CMAKE_INSTALL_DATADIR}/microcalc COMPONENT programs)
if(PROJECT_IS_TOP_LEVEL)
  install(DIRECTORY docs/ TYPE DOC COMPONENT programs PATTERN doxygen EXCLUDE)
endif()
if(MICROCALC_SELF_CONTAINED)
  install(DIRECTORY ${MICROCALC_LICENSES}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/licenses COMPONENT programs)
  return()
endif()

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Microcalcification)

install(TARGETS Microcalcification EXPORT MicrocalcificationTargets COMPONENT programs)
if(TARGET Analysis)
  install(TARGETS Analysis EXPORT MicrocalcificationTargets COMPONENT programs)
endif()
install(EXPORT MicrocalcificationTargets NAMESPACE Microcalcification:: DESTINATION ${package_dir})
install(DIRECTORY include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/Microcalcification)

configure_package_config_file(cmake/MicrocalcificationConfig.cmake.in cmake/MicrocalcificationConfig.cmake
  INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(cmake/MicrocalcificationConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/cmake/MicrocalcificationConfig.cmake
  ${PROJECT_BINARY_DIR}/cmake/MicrocalcificationConfigVersion.cmake
  DESTINATION ${package_dir})

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/DebianPackage.cmake)
endif()
