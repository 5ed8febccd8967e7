# Builds the dependencies, and then this project on them, in `toolkit`. The programs are installed in `stage`.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)

# ITK installs no headers for its libtiff.
if(TARGET ITK)
  ExternalProject_Get_Property(ITK BINARY_DIR)
  list(APPEND toolkit_options -DITK_DIR:PATH=${BINARY_DIR})
endif()

set(stage ${PROJECT_BINARY_DIR}/stage)
ExternalProject_Add(toolkit
  SOURCE_DIR ${PROJECT_SOURCE_DIR}
  BINARY_DIR ${PROJECT_BINARY_DIR}/toolkit
  DEPENDS ${dependencies}
  CMAKE_ARGS --no-warn-unused-cli
  CMAKE_CACHE_ARGS ${common_options} ${toolkit_options}
    -DCMAKE_INSTALL_PREFIX:PATH=${stage}
    -DMICROCALC_SELF_CONTAINED:BOOL=ON
    -DMICROCALC_LICENSES:PATH=${prefix}/licenses
    -DMICROCALC_BUILD_APPS:BOOL=ON
    -DMICROCALC_BUILD_VIEWER:BOOL=${MICROCALC_BUILD_VIEWER}
    -DMICROCALC_BUILD_TESTS:BOOL=${MICROCALC_BUILD_TESTS}
  BUILD_ALWAYS ON
  USES_TERMINAL_BUILD ON
  INSTALL_COMMAND ${CMAKE_COMMAND} -E rm -rf ${stage}
  COMMAND ${CMAKE_COMMAND} --install . --config $<CONFIG> --strip)
