# Only VTK's imaging pipeline: unlike OpenGL, it needs no display.
find_package(VTK 9 REQUIRED COMPONENTS CommonCore CommonDataModel IOCore IOImage RenderingCore RenderingFreeType png)

add_library(Raster MODULE Raster.cxx)
set_target_properties(Raster PROPERTIES OUTPUT_NAME microcalc-raster CXX_VISIBILITY_PRESET hidden)
target_include_directories(Raster PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(Raster PRIVATE ${VTK_LIBRARIES})
install(TARGETS Raster LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
