find_package(X11 REQUIRED)
find_package(VTK 9 REQUIRED COMPONENTS
  CommonCore CommonDataModel RenderingCore RenderingFreeType RenderingImage RenderingOpenGL2 RenderingUI)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
add_executable(microcalc-view ${sources})
target_link_libraries(microcalc-view PRIVATE Options X11::X11 ${VTK_LIBRARIES})
vtk_module_autoinit(TARGETS microcalc-view MODULES ${VTK_LIBRARIES})
add_dependencies(programs microcalc-view)
install(TARGETS microcalc-view COMPONENT programs)
target_compile_definitions(Programs PRIVATE MICROCALC_VIEWER)
set_source_files_properties(Main.cxx PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # Xlib defines common words as macros.
