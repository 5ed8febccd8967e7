#ifndef microcalc_DicomFile_h
#define microcalc_DicomFile_h

#include "io/Decoding.h"

#include <dcmtk/dcmdata/dcdeftag.h>
#include <dcmtk/dcmdata/dcfilefo.h>

namespace microcalc
{
struct DicomCode
{
  std::string_view value;
  std::string_view scheme;
  std::string_view meaning;
};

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

  /** Empty if the header is whole. If it is not, the elements before the damage can still be read. */
  const std::string &
  Damage() const
  {
    return m_Damage;
  }

  /** The UID that the file states, if any. */
  const std::string &
  TransferSyntax() const
  {
    return m_Syntax;
  }

  /** All of an element's values, or empty. */
  std::string
  Text(const DcmTagKey & tag);

  /** The same, converted from the file's character set where DCMTK knows that. */
  std::string
  Utf8Text(const DcmTagKey & tag);

  std::optional<double>
  Number(const DcmTagKey & tag, unsigned position = 0);

  /** An element's text in each item of a sequence, at any depth. */
  std::vector<std::string>
  TextsIn(const DcmTagKey & sequence, const DcmTagKey & tag);

  std::string
  SopClass();

  /** Whether the lowest value is shown as white. */
  bool
  IsShownInverted();

  /** Whether the pixels are the detector's own: FOR PROCESSING. */
  bool
  IsRaw();

private:
  DcmFileFormat m_File;
  std::string   m_Syntax;
  std::string   m_Damage;
};
} // namespace microcalc

#endif
