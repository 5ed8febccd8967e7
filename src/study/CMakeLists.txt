# The paper's experiments, and the public data sets that they run on.
find_package(DCMTK REQUIRED CONFIG)
microcalc_import_itk(microcalc_itk_interpolation ITKImageFunction)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Study STATIC ${sources})
target_compile_definitions(Study PRIVATE MICROCALC_VERSION="${PROJECT_VERSION}")
target_link_libraries(Study PUBLIC Preview PRIVATE DCMTK::dcmdata microcalc_itk_interpolation nlohmann_json::nlohmann_json)
