file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Datasets STATIC ${sources})
target_include_directories(Datasets PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(Datasets PUBLIC Analysis PRIVATE DCMTK::dcmdata nlohmann_json::nlohmann_json)
