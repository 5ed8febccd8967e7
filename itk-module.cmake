set(DOCUMENTATION "Filters that find microcalcification clusters in mammograms, and a calculator of their features.
For research: not a medical device.")

itk_module(Microcalcification
  ENABLE_SHARED
  DEPENDS
    ITKCommon
    ITKLabelMap
  TEST_DEPENDS
    ITKGoogleTest
    ITKConnectedComponents
  DESCRIPTION "${DOCUMENTATION}"
  EXCLUDE_FROM_DEFAULT
  # A static library leaves Highway for its users to link.
  EXPORT_CODE_BUILD "if(NOT ITK_BUILD_SHARED)\n  find_package(hwy REQUIRED)\nendif()"
  EXPORT_CODE_INSTALL "if(NOT ITK_BUILD_SHARED)\n  find_package(hwy REQUIRED)\nendif()"
)
