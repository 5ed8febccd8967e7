file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Preview PRIVATE ${sources})

# The page is compiled in, with its style and script in place.
foreach(part css js)
  file(READ page.${part} ${part})
endforeach()
file(READ page.html page)
string(CONFIGURE "${page}" page @ONLY)
file(CONFIGURE OUTPUT ReportPage.inc CONTENT "R\"page(@page@)page\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.html page.js)
target_include_directories(Preview PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(Preview PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Preview PUBLIC nlohmann_json::nlohmann_json)
