find_package(Iconv REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})
target_link_libraries(Analysis PRIVATE Iconv::Iconv)
