#ifndef microcalc_DicomWriting_h
#define microcalc_DicomWriting_h

#include "io/DicomFile.h"

namespace microcalc
{
/** Adds to a DICOM data set, or to an item of one of its sequences. */
class DicomNode
{
public:
  explicit DicomNode(DcmItem & item)
    : m_Item(&item)
  {}

  const DicomNode &
  Put(const DcmTagKey & tag, std::string_view text) const;

  /** Appends an item to a sequence. */
  DicomNode
  Add(const DcmTagKey & sequence) const;

  const DicomNode &
  PutCode(const DcmTagKey & sequence, const DicomCode & code) const;

  /** The same, but returns the code's own item. */
  DicomNode
  AddCode(const DcmTagKey & sequence, const DicomCode & code) const;

  DcmItem &
  Item() const
  {
    return *m_Item;
  }

private:
  DcmItem * m_Item;
};

/** The bytes of a file, in explicit little endian. Throws Error. */
std::string
EncodeDicom(DcmFileFormat & file);
} // namespace microcalc

#endif
