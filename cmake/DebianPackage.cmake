# `cpack` in the build folder makes the .deb. dpkg-shlibdeps reads its dependencies from the binaries.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME microcalc)
set(CPACK_PACKAGE_CONTACT "The Microcalcification project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds and scores microcalcification clusters in mammograms")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The microcalc command, modules for 3D Slicer, and ITK filters with their headers.
For research only. Not a medical device.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libinsighttoolkit5-dev, libfftw3-dev, uuid-dev")
set(CPACK_STRIP_FILES ON)
include(CPack)
