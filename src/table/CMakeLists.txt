file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})

find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
target_include_directories(Analysis SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(Analysis PRIVATE ${CSV_LIBRARY})
