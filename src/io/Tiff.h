#ifndef microcalc_Tiff_h
#define microcalc_Tiff_h

// ITK's own libtiff, whose header is only in a build tree of ITK.
#if __has_include(<itk_tiff.h>)
#  include <itk_tiff.h>
#else
#  include <tiffio.h>
#endif

#endif
