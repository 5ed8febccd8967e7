#ifndef microcalc_Tiff_h
#define microcalc_Tiff_h

// ITK's own libtiff, whose header Debian leaves out.
#if __has_include(<itk_tiff.h>)
#  include <itk_tiff.h>
#else
#  include <tiffio.h>
#endif

#endif
