# What each dependency is built with: only the parts that the toolkit uses.
include(${CMAKE_CURRENT_LIST_DIR}/Dependency.cmake)

# For C++ that does little of the work.
if(NOT MSVC)
  set(quick_build "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG")
endif()

microcalc_dependency(zlib LICENSES LICENSE PROJECT zlib)
microcalc_dependency(LIBSVM LICENSES COPYRIGHT PROJECT libsvm)
microcalc_dependency(JSON LICENSES LICENSE.MIT OPTIONS -DJSON_BuildTests=OFF)
microcalc_dependency(Boost LICENSES LICENSE_1_0.txt
  OPTIONS "-DBOOST_INCLUDE_LIBRARIES=program_options|interprocess|nowide|headers" -DBOOST_INSTALL_LAYOUT=system)
microcalc_dependency(Highway LICENSES LICENSE
  OPTIONS -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF)
microcalc_dependency(CharLS LICENSES LICENSE.md
  OPTIONS -DCHARLS_BUILD_TESTS=OFF -DCHARLS_BUILD_FUZZ_TEST=OFF -DCHARLS_BUILD_SAMPLES=OFF)
microcalc_dependency(OpenJPEG LICENSES LICENSE OPTIONS -DBUILD_CODEC=OFF)

set(itk_options -DITK_BUILD_DEFAULT_MODULES=OFF -DITKGroup_Core=OFF -DBUILD_EXAMPLES=OFF -DITK_FORBID_DOWNLOADS=ON
  -DITK_SKIP_PATH_LENGTH_CHECKS=ON -DITK_USE_KWSTYLE=OFF -DITK_USE_CLANG_FORMAT=OFF -DITK_DYNAMIC_LOADING=OFF
  -DITK_C_OPTIMIZATION_FLAGS= -DITK_CXX_OPTIMIZATION_FLAGS= -DCMAKE_PROJECT_ITK_INCLUDE=${CMAKE_CURRENT_LIST_DIR}/MendITK.cmake)
foreach(module LabelMap ConnectedComponents ImageFunction IOBMP IOGIPL IOJPEG IOMeta IONIFTI IONRRD IOPNG IOTIFF IOVTK)
  list(APPEND itk_options -DModule_ITK${module}=ON)
endforeach()
if(MINGW)
  # Its zlib takes the word "aligned" in one of MinGW.cmake's flags for the compiler's refusal.
  list(APPEND itk_options -DHAVE_ATTRIBUTE_ALIGNED=ON)
endif()
set(itk_licenses DoubleConversion/src/LICENSE Eigen3/src/itkeigen/COPYING.MPL2 JPEG/src/itkjpeg/README
  KWSys/src/KWSys/Copyright.txt MetaIO/src/MetaIO/License.txt NIFTI/src/nifti/LICENSE NrrdIO/src/NrrdIO/000-README.txt
  PNG/src/itkpng/LICENSE TIFF/src/itktiff/COPYRIGHT VNL/src/vxl/core/vxl_copyright.h ZLIB/src/itkzlib-ng/zlib.h.in)
list(TRANSFORM itk_licenses PREPEND Modules/ThirdParty/)
microcalc_dependency(ITK LICENSES LICENSE NOTICE ${itk_licenses} OPTIONS ${itk_options})

# The dictionary and the character sets are compiled in.
set(dcmtk_options "-DDCMTK_MODULES=ofstd|oflog|oficonv|dcmdata|dcmimgle|dcmimage|dcmjpeg|dcmsr" -DBUILD_APPS=OFF
  -DDCMTK_DEFAULT_DICT=builtin -DDCMTK_USE_DCMDICTPATH=OFF -DDCMTK_ENABLE_BUILTIN_OFICONV_DATA=ON
  -DDCMTK_OVERWRITE_WIN32_COMPILER_FLAGS=OFF -DDCMTK_USE_FIND_PACKAGE=ON -DDCMTK_ENABLE_STL=ON)
foreach(library TIFF PNG XML OPENSSL SNDFILE ICONV WRAP OPENJPEG DOXYGEN)
  list(APPEND dcmtk_options -DDCMTK_WITH_${library}=OFF)
endforeach()
microcalc_dependency(DCMTK LICENSES COPYRIGHT DEPENDS zlib OPTIONS ${quick_build} ${dcmtk_options})

microcalc_dependency(OpenSans LICENSES "Apache License.txt" PROJECT open-sans)
microcalc_dependency(FreeType LICENSES LICENSE.TXT docs/FTL.TXT
  OPTIONS -DFT_DISABLE_ZLIB=ON -DFT_DISABLE_BZIP2=ON -DFT_DISABLE_PNG=ON -DFT_DISABLE_HARFBUZZ=ON -DFT_DISABLE_BROTLI=ON)

if(MICROCALC_BUILD_VIEWER)
  microcalc_dependency(GLEW LICENSES LICENSE.txt SOURCE_SUBDIR build/cmake OPTIONS -DBUILD_UTILS=OFF)
  microcalc_dependency(UTF8 LICENSES LICENSE)
  set(vtk_options ${quick_build} -DCMAKE_PROJECT_VTK_INCLUDE=${CMAKE_CURRENT_LIST_DIR}/TrimVTK.cmake
    -DMICROCALC_VIEWER_DIR=${PROJECT_SOURCE_DIR}/apps/viewer -DVTK_DISPATCH_AOS_ARRAYS=OFF -DVTK_ENABLE_WRAPPING=OFF
    -DVTK_ENABLE_LOGGING=OFF -DVTK_ENABLE_REMOTE_MODULES=OFF -DVTK_LEGACY_REMOVE=ON -DVTK_SMP_ENABLE_STDTHREAD=OFF
    -DVTK_GROUP_ENABLE_StandAlone=DONT_WANT -DVTK_GROUP_ENABLE_Rendering=DONT_WANT)
  foreach(module RenderingFreeType RenderingImage RenderingOpenGL2)
    list(APPEND vtk_options -DVTK_MODULE_ENABLE_VTK_${module}=YES)
  endforeach()
  foreach(library freetype glew utf8 zlib)
    list(APPEND vtk_options -DVTK_MODULE_USE_EXTERNAL_VTK_${library}=ON)
  endforeach()
  microcalc_dependency(VTK
    LICENSES Copyright.txt ThirdParty/fmt/vtkfmt/LICENSE.rst ThirdParty/pugixml/vtkpugixml/LICENSE.md
      Utilities/KWSys/vtksys/Copyright.txt
    DEPENDS FreeType GLEW UTF8 zlib OPTIONS ${vtk_options})
endif()

if(MICROCALC_BUILD_TESTS)
  microcalc_dependency(GoogleTest OPTIONS -DBUILD_GMOCK=OFF)
endif()
