find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

# The option tables and their parsing, which Slicer's modules, the viewer and Python share with the command line.
set(shared AnalysisArguments Command Program ReadingOptions SegmentationOptions)
list(TRANSFORM shared REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/\\0.cxx")
add_library(Options STATIC ${shared})
target_include_directories(Options PUBLIC . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(Options PUBLIC MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Options PUBLIC Analysis nlohmann_json::nlohmann_json PRIVATE Boost::program_options)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
list(REMOVE_ITEM sources ${shared})
add_executable(microcalc ${sources})
target_link_libraries(microcalc PRIVATE Options Preview Simulation Study)
add_custom_command(TARGET microcalc POST_BUILD COMMAND microcalc --man-pages ${PROJECT_BINARY_DIR}/man/man1 VERBATIM)
add_dependencies(programs microcalc)
install(TARGETS microcalc)
install(DIRECTORY ${PROJECT_BINARY_DIR}/man/ TYPE MAN)
