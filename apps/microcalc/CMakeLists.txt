find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(microcalc ${sources})
target_compile_definitions(microcalc PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(microcalc PRIVATE Analysis Preview Simulation Study Boost::program_options nlohmann_json::nlohmann_json)
install(TARGETS microcalc)
