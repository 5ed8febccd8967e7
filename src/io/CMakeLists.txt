find_package(DCMTK REQUIRED CONFIG)
find_package(JPEG REQUIRED)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenJPEG REQUIRED IMPORTED_TARGET GLOBAL libopenjp2)
microcalc_import_itk(ITKFormats
  ITKIOBMP ITKIOGIPL ITKIOJPEG ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF ITKIOVTK)

# By its full path, since ITK's include folder has an older header of that name.
find_file(MICROCALC_OPENJPEG_HEADER openjpeg.h PATHS ${OpenJPEG_INCLUDE_DIRS} NO_DEFAULT_PATH REQUIRED)
target_compile_definitions(Analysis PRIVATE MICROCALC_OPENJPEG_HEADER="${MICROCALC_OPENJPEG_HEADER}")

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})
target_link_libraries(Analysis PRIVATE
  ITKFormats DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls JPEG::JPEG PkgConfig::OpenJPEG TIFF::TIFF ZLIB::ZLIB)
