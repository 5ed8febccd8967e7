file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})

set(model ${PROJECT_SOURCE_DIR}/models/malignancy.model)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${model})
file(READ ${model} digits HEX)
string(REGEX REPLACE ".." "0x\\0," bytes ${digits})
file(CONFIGURE OUTPUT MalignancyModel.inc CONTENT ${bytes})
target_include_directories(Analysis SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
