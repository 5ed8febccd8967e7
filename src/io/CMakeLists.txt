find_library(MICROCALC_CHARLS_LIBRARY NAMES charls charls-2-x64 REQUIRED)
# Not by pkg-config: in conda, ITK's package replaces OpenJPEG's file with that of its own older copy.
find_library(MICROCALC_OPENJPEG_LIBRARY openjp2 REQUIRED)
microcalc_import_itk(ITKFormats
  ITKIOBMP ITKIOGIPL ITKIOJPEG ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF ITKIOVTK ITKJPEG ITKTIFF ITKZLIB)

# By its full path, since ITK's include folder has an older header of that name.
find_file(MICROCALC_OPENJPEG_HEADER openjpeg.h PATH_SUFFIXES openjpeg-2.5 REQUIRED)
find_path(MICROCALC_CHARLS_INCLUDE_DIR charls/charls.h REQUIRED)
target_compile_definitions(Analysis PRIVATE MICROCALC_OPENJPEG_HEADER="${MICROCALC_OPENJPEG_HEADER}"
  $<$<BOOL:${MICROCALC_SELF_CONTAINED}>:CHARLS_STATIC OPJ_STATIC>)
target_include_directories(Analysis SYSTEM PRIVATE ${MICROCALC_CHARLS_INCLUDE_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})
target_link_libraries(Analysis PRIVATE
  ITKFormats ${MICROCALC_CHARLS_LIBRARY} DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmsr ${MICROCALC_OPENJPEG_LIBRARY})

get_target_property(itk_folders ITKFormats INTERFACE_INCLUDE_DIRECTORIES)
# In a build tree each of ITK's modules has its own folders, and the programs include this folder's headers.
target_include_directories(Analysis SYSTEM INTERFACE "$<BUILD_INTERFACE:${itk_folders}>")
find_file(MICROCALC_ITK_TIFF_HEADER itk_tiff.h PATHS ${itk_folders} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(NOT MICROCALC_ITK_TIFF_HEADER)
  find_package(TIFF REQUIRED)
  target_link_libraries(Analysis PRIVATE TIFF::TIFF)
endif()
