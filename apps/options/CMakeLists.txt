# The option tables and their parsing, which the command line, Slicer's modules, the viewer and Python share.
find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Options STATIC ${sources})
target_include_directories(Options PUBLIC ${PROJECT_SOURCE_DIR}/apps ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(Options PUBLIC MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Options PUBLIC Analysis nlohmann_json::nlohmann_json PRIVATE Boost::program_options)
