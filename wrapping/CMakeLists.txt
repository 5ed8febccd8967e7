itk_wrap_module(Microcalcification)

# ITK before 5.4 has CastXML parse headers as C++11 or 14, whatever the standard of the build. Ours are C++17.
# CastXML cannot parse the sized deallocation that GCC then turns on.
foreach(option 11_EXTENSION 11_STANDARD 14_EXTENSION 14_STANDARD)
  set(CMAKE_CXX${option}_COMPILE_OPTION "${CMAKE_CXX17_EXTENSION_COMPILE_OPTION} -fno-sized-deallocation")
endforeach()
list(APPEND WRAPPER_DEFAULT_INCLUDE itkLabelMap.h itkStatisticsLabelObject.h)

set(WRAPPER_SUBMODULE_ORDER itkMammogramImageFilter itkMammogramToBinaryImageFilter)
itk_auto_load_submodules()
itk_end_wrap_module()
