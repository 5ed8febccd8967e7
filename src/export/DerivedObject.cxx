#include "export/DerivedObject.h"

#include "io/DicomHeader.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Files.h"
#include "support/Fingerprint.h"
#include "support/Text.h"

#include <dcmtk/ofstd/ofuuid.h>

#include <charconv>

namespace microcalc
{
Provenance::Provenance(const AnalysisOptions & options, const std::filesystem::path & modelFile)
  : model(modelFile.empty() ? "embedded" : modelFile.stem().string().substr(0, 14))
  , settings(DescribeMeasurement(options.segmentation) + " min_confidence=" + FormatNumber(options.minConfidence))
{
  std::replace_if(model.begin(), model.end(), [](char c) { return c < '!' || c > '~' || c == '\\'; }, '_');
  model += ' ' + Checksum((options.model ? options.model : EmbeddedModel())->Bytes());
}

DerivedObject::DerivedObject(const std::filesystem::path & source, const Kind & kind, const Provenance & provenance)
  : m_Source(source)
{
  // With the source's character set and its very bytes, names need no conversion. Our own text is ASCII.
  for (const DcmTagKey & tag : { DCM_SpecificCharacterSet,
                                 DCM_IssuerOfPatientID,
                                 DCM_PatientIdentityRemoved,
                                 DCM_DeidentificationMethod,
                                 DCM_DeidentificationMethodCodeSequence,
                                 DCM_StudyDescription,
                                 DCM_IssuerOfAccessionNumberSequence,
                                 DCM_TimezoneOffsetFromUTC })
  {
    Copy(tag);
  }
  for (const DcmTagKey & tag : { DCM_PatientName,
                                 DCM_PatientID,
                                 DCM_PatientBirthDate,
                                 DCM_PatientSex,
                                 DCM_StudyInstanceUID,
                                 DCM_StudyDate,
                                 DCM_StudyTime,
                                 DCM_StudyID,
                                 DCM_AccessionNumber,
                                 DCM_ReferringPhysicianName })
  {
    if (!Copy(tag))
    {
      Root().Item().insertEmptyElement(tag);
    }
  }
  const auto stated = [&](const DcmTagKey & first, const DcmTagKey & second, const std::string & otherwise) {
    const std::string text = m_Source.Text(m_Source.Text(first).empty() ? second : first);
    return text.empty() ? otherwise : text;
  };
  const ImageHeader header = DescribeHeader(m_Source);
  std::string       description = kind.description;
  for (const std::string & word :
       { header.side, ProjectionOf(m_Source), std::string(header.kind == ImageKind::Synthetic ? "s2D" : "") })
  {
    AddSentence(description, kind.isOfOneImage ? word : "");
  }
  // The clock's time would make equal runs differ, and a PACS would then keep both.
  Root()
    .Put(DCM_ContentDate, stated(DCM_ContentDate, DCM_StudyDate, "19000101"))
    .Put(DCM_ContentTime, stated(DCM_ContentTime, DCM_StudyTime, "000000"))
    .Put(DCM_InstanceNumber, stated(DCM_InstanceNumber, DCM_AcquisitionNumber, "1"))
    .Put(DCM_SOPClassUID, kind.sopClass)
    .Put(DCM_Modality, kind.modality)
    .Put(DCM_SeriesNumber, kind.seriesNumber)
    .Put(DCM_SeriesDescription, ("RESEARCH ONLY " + description + ", " + provenance.model).substr(0, 64))
    .Put(DCM_Manufacturer, "Microcalcification")
    .Put(DCM_ManufacturerModelName, "microcalc")
    .Put(DCM_DeviceSerialNumber, "none")
    .Put(DCM_SoftwareVersions,
         MICROCALC_VERSION "\\model " + provenance.model + "\\settings " + Checksum(provenance.settings));
}

std::string
DerivedObject::Uid(const std::string & text)
{
  const std::string            digits = Digest(m_Source.Text(DCM_StudyInstanceUID) + text);
  OFUUID::BinaryRepresentation uuid{};
  for (std::size_t index = 0; index < std::size(uuid.value); ++index)
  {
    std::from_chars(&digits[2 * index], &digits[2 * index + 2], uuid.value[index], 16);
  }
  // The version and variant of a UUID that is made from a name by MD5 (RFC 4122).
  uuid.value[6] = (uuid.value[6] & 0x0F) | 0x30;
  uuid.value[8] = (uuid.value[8] & 0x3F) | 0x80;
  OFString uid;
  return OFUUID(uuid).toString(uid, OFUUID::ER_RepresentationOID).c_str();
}

void
DerivedObject::ReferToImage(const DicomNode & node)
{
  node.Put(DCM_ReferencedSOPClassUID, m_Source.SopClass())
    .Put(DCM_ReferencedSOPInstanceUID, m_Source.Text(DCM_SOPInstanceUID));
}

bool
DerivedObject::Copy(const DcmTagKey & tag)
{
  DcmElement * element = nullptr;
  return m_Source.Data().findAndGetElement(tag, element, OFFalse, OFTrue).good() &&
         Root().Item().insert(element, OFTrue).good();
}

void
DerivedObject::Save(const std::filesystem::path & path)
{
  Root().Put(DCM_SOPInstanceUID, Uid("")).Put(DCM_SeriesInstanceUID, Uid(""));
  // Without the file's meta header, which names DCMTK's version.
  const std::string bytes = EncodeDicom(m_File);
  const std::string content = Digest(std::string_view(bytes).substr(
    bytes.size() - m_File.getDataset()->getLength(EXS_LittleEndianExplicit, EET_ExplicitLength)));
  Root().Put(DCM_SOPInstanceUID, Uid(content)).Put(DCM_SeriesInstanceUID, Uid("series " + content));
  WriteFileAtomically(path, EncodeDicom(m_File));
}

std::string
DicomDecimal(double value)
{
  std::array<char, 16> text{};
  return { text.data(),
           std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 8).ptr };
}
} // namespace microcalc
