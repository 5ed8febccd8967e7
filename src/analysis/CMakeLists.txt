file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})

microcalc_embed(${PROJECT_SOURCE_DIR}/models/malignancy.model MalignancyModel.inc)
target_include_directories(Analysis SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
