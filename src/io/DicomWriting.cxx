#include "io/DicomWriting.h"

#include <dcmtk/dcmdata/dcostrmb.h>

namespace microcalc
{
const DicomNode &
DicomNode::Put(const DcmTagKey & tag, std::string_view text) const
{
  m_Item->putAndInsertString(tag, std::string(text).c_str());
  return *this;
}

DicomNode
DicomNode::Add(const DcmTagKey & sequence) const
{
  constexpr int append = -2;
  DcmItem *     item = nullptr;
  m_Item->findOrCreateSequenceItem(sequence, item, append);
  return DicomNode(*item);
}

const DicomNode &
DicomNode::PutCode(const DcmTagKey & sequence, const DicomCode & code) const
{
  AddCode(sequence, code);
  return *this;
}

DicomNode
DicomNode::AddCode(const DcmTagKey & sequence, const DicomCode & code) const
{
  return Add(sequence)
    .Put(DCM_CodeValue, code.value)
    .Put(DCM_CodingSchemeDesignator, code.scheme)
    .Put(DCM_CodeMeaning, code.meaning);
}

std::string
EncodeDicom(DcmFileFormat & file)
{
  constexpr std::size_t roomForMetaHeader = 1024;
  std::string bytes(file.calcElementLength(EXS_LittleEndianExplicit, EET_ExplicitLength) + roomForMetaHeader, '\0');
  DcmOutputBufferStream stream(bytes.data(), static_cast<offile_off_t>(bytes.size()));
  file.transferInit();
  const OFCondition status = file.write(stream, EXS_LittleEndianExplicit, EET_ExplicitLength, nullptr);
  file.transferEnd();
  if (status.bad())
  {
    throw Error(std::string("a DICOM file cannot be encoded (") + status.text() + ").");
  }
  bytes.resize(stream.tell());
  return bytes;
}
} // namespace microcalc
