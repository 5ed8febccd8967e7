#include "io/DicomFile.h"

#include "io/DicomSetUp.h"

#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmdata/dcstack.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djdecode.h>
#include <dcmtk/dcmjpls/djdecode.h>

#include <cmath>
#include <mutex>

namespace microcalc
{
namespace
{
void
SetUpDcmtk()
{
  // Its warnings quote header values, which may be a patient's.
  OFLog::getLogger("dcmtk").setLogLevel(OFLogger::OFF_LOG_LEVEL);
  if (!dcmDataDict.isDictionaryLoaded())
  {
    throw Error("DICOM cannot be read without DCMTK's data dictionary. Set DCMDICTPATH to its dicom.dic.");
  }
  dcmEnableUnknownVRConversion.set(OFTrue);
  DcmRLEDecoderRegistration::registerCodecs();
  DJDecoderRegistration::registerCodecs();
  DJLSDecoderRegistration::registerCodecs();
}

std::string
TextOf(DcmItem & item, const DcmTagKey & tag)
{
  OFString value;
  item.findAndGetOFStringArray(tag, value);
  return { value.c_str(), value.size() };
}
} // namespace

void
SetUpDicom()
{
  static std::once_flag once;
  std::call_once(once, SetUpDcmtk);
}

DicomFile::DicomFile(const std::filesystem::path & path)
{
  SetUpDicom();
  if (const OFCondition status = m_File.loadFile(path.c_str()); status.bad())
  {
    throw Error(std::string("is a truncated or damaged DICOM file (") + status.text() + "). Copy or export it again.");
  }
}

std::string
DicomFile::Text(const DcmTagKey & tag)
{
  return TextOf(Data(), tag);
}

std::string
DicomFile::Utf8Text(const DcmTagKey & tag)
{
  const std::string       stored = Text(tag);
  DcmSpecificCharacterSet converter;
  OFString                text;
  const bool              converted =
    converter.selectCharacterSet(Data()).good() && converter.convertString(stored.data(), stored.size(), text).good();
  return converted ? std::string(text.c_str(), text.size()) : stored;
}

std::optional<double>
DicomFile::Number(const DcmTagKey & tag, unsigned position)
{
  OFString text;
  Data().findAndGetOFString(tag, text, position);
  OFBool       valid = OFFalse;
  const double value = OFStandard::atof(text.c_str(), &valid);
  return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string>
DicomFile::TextsIn(const DcmTagKey & sequence, const DcmTagKey & tag)
{
  std::vector<std::string> texts;
  DcmSequenceOfItems *     items = nullptr;
  if (Data().findAndGetSequence(sequence, items).good())
  {
    for (DcmStack stack; items->search(tag, stack, ESM_afterStackTop, OFTrue).good();)
    {
      texts.push_back(TextOf(*static_cast<DcmElement *>(stack.top())->getParentItem(), tag));
    }
  }
  return texts;
}

std::string
DicomFile::SopClass()
{
  const std::string stated = Text(DCM_SOPClassUID);
  return stated.empty() ? TextOf(*m_File.getMetaInfo(), DCM_MediaStorageSOPClassUID) : stated;
}

bool
DicomFile::IsShownInverted()
{
  return Text(DCM_PhotometricInterpretation) == "MONOCHROME1" || Text(DCM_PresentationLUTShape) == "INVERSE";
}

bool
DicomFile::IsRaw()
{
  const std::string intent = Text(DCM_PresentationIntentType);
  return intent.empty() ? SopClass() == UID_DigitalMammographyXRayImageStorageForProcessing
                        : intent == "FOR PROCESSING";
}
} // namespace microcalc
