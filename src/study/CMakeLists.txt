microcalc_import_itk(microcalc_itk_interpolation ITKImageFunction)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Study STATIC ${sources})
target_compile_definitions(Study PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Study PUBLIC Preview PRIVATE microcalc_itk_interpolation nlohmann_json::nlohmann_json)
