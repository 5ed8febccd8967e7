file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})
