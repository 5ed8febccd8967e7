find_package(DCMTK REQUIRED CONFIG)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_library(MICROCALC_CHARLS_LIBRARY charls REQUIRED)
# Not by pkg-config: in conda, ITK's package replaces OpenJPEG's file with that of its own older copy.
find_library(MICROCALC_OPENJPEG_LIBRARY openjp2 REQUIRED)
microcalc_import_itk(ITKFormats
  ITKIOBMP ITKIOGIPL ITKIOJPEG ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF ITKIOVTK)

# By its full path, since ITK's include folder has an older header of that name.
find_file(MICROCALC_OPENJPEG_HEADER openjpeg.h PATH_SUFFIXES openjpeg-2.5 REQUIRED)
target_compile_definitions(Analysis PRIVATE MICROCALC_OPENJPEG_HEADER="${MICROCALC_OPENJPEG_HEADER}")

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})
target_link_libraries(Analysis PRIVATE
  ITKFormats ${MICROCALC_CHARLS_LIBRARY} DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmsr JPEG::JPEG ${MICROCALC_OPENJPEG_LIBRARY} TIFF::TIFF ZLIB::ZLIB)
