#ifndef microcalc_JpegReader_h
#define microcalc_JpegReader_h

#include "itkJPEGImageIO.h"

namespace microcalc
{
/** ITK's own reader crashes on some damaged headers, and passes damaged pixels as sound. This one refuses both. */
class JpegReader : public itk::JPEGImageIO
{
public:
  using Self = JpegReader;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  void
  ReadImageInformation() override;

  void
  Read(void * buffer) override;
};
} // namespace microcalc

#endif
