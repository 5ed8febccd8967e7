# Only VTK's imaging pipeline: unlike OpenGL, it needs no display.
find_package(VTK 9 REQUIRED COMPONENTS CommonCore CommonDataModel IOCore IOImage RenderingCore RenderingFreeType)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_library(Preview STATIC ${sources})
target_include_directories(Preview PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(Preview PUBLIC Analysis PRIVATE ${VTK_LIBRARIES})
