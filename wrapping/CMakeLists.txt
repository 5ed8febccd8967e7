itk_wrap_module(Microcalcification)

# ITK before 5.4 has CastXML parse headers as C++11 or 14, whatever the standard of the build. Ours are C++17.
# CastXML cannot parse the sized deallocation that GCC then turns on.
foreach(option 11_EXTENSION 11_STANDARD 14_EXTENSION 14_STANDARD)
  set(CMAKE_CXX${option}_COMPILE_OPTION "${CMAKE_CXX17_EXTENSION_COMPILE_OPTION} -fno-sized-deallocation")
endforeach()
list(APPEND WRAPPER_DEFAULT_INCLUDE itkLabelMap.h itkStatisticsLabelObject.h itkFindingLabelObject.h)

# Short and full names of our label maps, as ITK has for its own types.
foreach(d ${ITK_WRAP_IMAGE_DIMS})
  set(ITKM_CLM${d} CLM${d})
  set(ITKT_CLM${d} "itk::LabelMap< itk::CalcificationLabelObject< ${ITKT_UL},${d} > >")
  set(ITKM_FLM${d} FLM${d})
  set(ITKT_FLM${d} "itk::LabelMap< itk::FindingLabelObject< ${ITKT_UL},${d} > >")
endforeach()

set(WRAPPER_SUBMODULE_ORDER
  itkCalcificationLabelObject
  itkFindingLabelObject
  MicrocalcificationLabelMaps
  itkMammogramImageFilter
  itkMammogramToBinaryImageFilter)
itk_auto_load_submodules()
itk_end_wrap_module()
