file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})

set(embedded_model ${PROJECT_SOURCE_DIR}/models/malignancy.model)
set_source_files_properties(EmbeddedModel.cxx TARGET_DIRECTORY Analysis PROPERTIES
  COMPILE_DEFINITIONS MICROCALC_MODEL_FILE="${embedded_model}"
  OBJECT_DEPENDS ${embedded_model})
# A compiler cache does not see the file that the assembler includes.
file(SHA1 ${embedded_model} model_hash)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embedded_model})
set_property(SOURCE EmbeddedModel.cxx TARGET_DIRECTORY Analysis APPEND PROPERTY
  COMPILE_DEFINITIONS MICROCALC_MODEL_HASH="${model_hash}")
