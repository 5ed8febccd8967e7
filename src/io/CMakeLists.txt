find_package(DCMTK REQUIRED CONFIG)
find_package(TIFF REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenJPEG REQUIRED IMPORTED_TARGET GLOBAL libopenjp2)
microcalc_import_itk(ITKFormats
  ITKIOBMP ITKIOGIPL ITKIOJPEG ITKIOMeta ITKIONIFTI ITKIONRRD ITKIOPNG ITKIOTIFF ITKIOVTK)

# Compiled apart, since ITK's include folder has an older openjpeg.h.
add_library(Jpeg2000 OBJECT Jpeg2000.cxx)
set_target_properties(Jpeg2000 PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(Jpeg2000 PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(Jpeg2000 PRIVATE PkgConfig::OpenJPEG)

file(GLOB sources CONFIGURE_DEPENDS *.cxx)
list(FILTER sources EXCLUDE REGEX "/Jpeg2000.cxx$")
target_sources(Analysis PRIVATE ${sources} $<TARGET_OBJECTS:Jpeg2000>)
target_link_libraries(Analysis PRIVATE
  ITKFormats DCMTK::dcmdata DCMTK::dcmjpeg DCMTK::dcmjpls PkgConfig::OpenJPEG TIFF::TIFF ZLIB::ZLIB)
