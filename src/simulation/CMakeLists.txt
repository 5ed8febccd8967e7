file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Simulation STATIC ${sources})
target_include_directories(Simulation PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(Simulation PUBLIC Analysis PRIVATE DCMTK::dcmdata)
