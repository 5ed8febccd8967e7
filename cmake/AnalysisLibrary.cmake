# Each folder adds its own sources and private dependencies.
find_package(nlohmann_json 3 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(DCMTK REQUIRED CONFIG)
include(${CMAKE_CURRENT_LIST_DIR}/Embed.cmake)

add_library(Analysis ${library_kind})
add_library(Microcalcification::Analysis ALIAS Analysis)
set_target_properties(Analysis PROPERTIES
  OUTPUT_NAME MicrocalcificationAnalysis
  VISIBILITY_INLINES_HIDDEN ON
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(Analysis PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(Analysis PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Analysis PUBLIC Microcalcification PRIVATE nlohmann_json::nlohmann_json Boost::headers)

foreach(folder support table learning io analysis stages results batch export scoring)
  add_subdirectory(src/${folder})
endforeach()
