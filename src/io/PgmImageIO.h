#ifndef microcalc_PgmImageIO_h
#define microcalc_PgmImageIO_h

#include "itkImageIOBase.h"

namespace microcalc
{
/** Netpbm's grey maps, which ITK lacks and MIAS uses. Reads P2 and P5 of 8 or 16 bits, and writes P5 of 8. */
class PgmImageIO : public itk::ImageIOBase
{
public:
  using Self = PgmImageIO;
  using Pointer = itk::SmartPointer<Self>;
  itkFactorylessNewMacro(Self);

  bool
  CanReadFile(const char * name) override
  {
    return HasSupportedReadExtension(name);
  }

  bool
  CanWriteFile(const char * name) override
  {
    return CanReadFile(name);
  }

  void
  ReadImageInformation() override;

  void
  Read(void * buffer) override;

  /** Write() does this. */
  void
  WriteImageInformation() override
  {}

  void
  Write(const void * buffer) override;

private:
  PgmImageIO() { AddSupportedReadExtension(".pgm"); }

  std::streampos m_DataStart;
};
} // namespace microcalc

#endif
