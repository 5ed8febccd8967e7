#ifndef microcalc_DicomFile_h
#define microcalc_DicomFile_h

#include "io/Decoding.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>

namespace microcalc
{
/** A parsed DICOM file. Pixels stay on disk until they are asked for. Errors leave the file's name to the caller. */
class DicomFile
{
public:
  explicit DicomFile(const std::filesystem::path & path);

  DcmDataset &
  Data()
  {
    return *m_File.getDataset();
  }

  /** All of an element's values, or empty. */
  std::string
  Text(const DcmTagKey & tag);

  std::optional<double>
  Number(const DcmTagKey & tag, unsigned position = 0);

  /** An element's text in each item of a sequence, at any depth. */
  std::vector<std::string>
  TextsIn(const DcmTagKey & sequence, const DcmTagKey & tag);

  std::string
  SopClass();

  /** Whether the pixels are the detector's own: FOR PROCESSING. */
  bool
  IsRaw();

private:
  DcmFileFormat m_File;
};
} // namespace microcalc

#endif
