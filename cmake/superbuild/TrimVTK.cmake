# Included in VTK's own build. It leaves out the classes that the viewer cannot reach by #include, which are two thirds
# of the work. The libraries are static, so nothing misses them.
function(microcalc_trim_vtk viewer)
  file(GLOB files Common/*/vtk*.* Filters/*/vtk*.* Imaging/Core/vtk*.* Rendering/Core/vtk*.* Rendering/Image/vtk*.*)
  foreach(file ${files})
    cmake_path(GET file STEM class)
    list(APPEND files_of_${class} ${file})
  endforeach()

  # Object factories reach the classes of the last three.
  file(GLOB unread ${viewer}/*.h ${viewer}/*.cxx Rendering/FreeType/vtk*.* Rendering/OpenGL2/vtk*.* Rendering/UI/vtk*.*)
  while(unread)
    list(POP_BACK unread file)
    file(STRINGS ${file} lines REGEX "^# *include +[\"<]vtk")
    string(REGEX MATCHALL "vtk[A-Za-z0-9_]+" classes "${lines}")
    foreach(class ${classes})
      list(APPEND unread ${files_of_${class}})
      unset(files_of_${class})
    endforeach()
  endwhile()

  foreach(module CommonComputationalGeometry CommonCore CommonDataModel CommonExecutionModel CommonMisc CommonTransforms
      FiltersCore FiltersGeneral FiltersGeometry FiltersSources ImagingCore RenderingCore RenderingImage RenderingOpenGL2)
    get_target_property(sources ${module} SOURCES)
    foreach(source ${sources})
      cmake_path(GET source STEM class)
      if("${files_of_${class}}" MATCHES "${class}\\.h")
        set_source_files_properties(${files_of_${class}} TARGET_DIRECTORY ${module} PROPERTIES HEADER_FILE_ONLY ON)
      endif()
    endforeach()
    set_target_properties(${module} PROPERTIES LINKER_LANGUAGE CXX)
    target_precompile_headers(${module} PRIVATE
      <algorithm> <array> <cmath> <fstream> <functional> <iomanip> <iostream> <map> <memory> <mutex> <sstream> <vector>)
  endforeach()
endfunction()

cmake_language(DEFER CALL microcalc_trim_vtk ${MICROCALC_VIEWER_DIR})

# VTK compiles a fast path of each algorithm for each type of array in this list, which may not be empty.
set(vtkArrayDispatch_extra_arrays vtkAOSDataArrayTemplate<float>)
set(vtkArrayDispatch_extra_headers vtkAOSDataArrayTemplate.h)
