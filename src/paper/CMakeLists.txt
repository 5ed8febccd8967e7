microcalc_import_itk(microcalc_itk_interpolation ITKImageFunction)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Paper STATIC ${sources})
target_compile_definitions(Paper PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Paper PUBLIC Preview PRIVATE microcalc_itk_interpolation nlohmann_json::nlohmann_json)
