#include "io/DicomFile.h"

#include "io/DicomSetUp.h"

#include <dcmtk/dcmdata/dcdict.h>
#include <dcmtk/dcmdata/dcistrmf.h>
#include <dcmtk/dcmdata/dcmetinf.h>
#include <dcmtk/dcmdata/dcrledrg.h>
#include <dcmtk/dcmdata/dcspchrs.h>
#include <dcmtk/dcmdata/dcstack.h>
#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmjpeg/djdecode.h>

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
}

std::string
TextOf(DcmItem & item, const DcmTagKey & tag)
{
  OFString value;
  item.findAndGetOFStringArray(tag, value);
  return { value.c_str(), value.size() };
}

/** Some makers store a synthetic view as a tomosynthesis of one frame, whose details are in functional groups. */
void
RaiseFunctionalGroups(DcmItem & data)
{
  const std::pair<DcmTagKey, DcmTagKey> places[] = {
    { DCM_PixelSpacing, DCM_PixelSpacing },
    { DCM_SliceThickness, DCM_SliceThickness },
    { DCM_FrameLaterality, DCM_ImageLaterality },
    { DCM_WindowCenter, DCM_WindowCenter },
    { DCM_WindowWidth, DCM_WindowWidth },
    { DCM_VOILUTFunction, DCM_VOILUTFunction },
    { DCM_ImagePositionPatient, DCM_ImagePositionPatient },
    { DCM_ImageOrientationPatient, DCM_ImageOrientationPatient },
  };
  for (const DcmTagKey & sequence : { DCM_PerFrameFunctionalGroupsSequence, DCM_SharedFunctionalGroupsSequence })
  {
    DcmItem * groups = nullptr;
    if (data.findAndGetSequenceItem(sequence, groups).good())
    {
      for (const auto & [from, to] : places)
      {
        if (OFString value; !data.tagExistsWithValue(to) && groups->findAndGetOFStringArray(from, value, OFTrue).good())
        {
          data.putAndInsertOFStringArray(to, value);
        }
      }
    }
  }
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
  DcmInputFileStream stream(path.string().c_str());
  DcmMetaInfo &      meta = *m_File.getMetaInfo();
  m_File.transferInit();
  OFCondition status = meta.read(stream, EXS_Unknown);
  m_Syntax = TextOf(meta, DCM_TransferSyntaxUID);
  E_TransferSyntax syntax = m_Syntax.empty() ? EXS_Unknown : DcmXfer(m_Syntax.c_str()).getXfer();
  // The standard's later syntaxes, which this DCMTK may not know, are all laid out as JPEG 2000 is.
  if (syntax == EXS_Unknown && m_Syntax.starts_with("1.2.840.10008.1.2."))
  {
    syntax = EXS_JPEG2000;
  }
  if (status.good())
  {
    status = Data().read(stream, syntax);
  }
  m_File.transferEnd();
  // What follows the pixels does not matter, and the decoder checks that they are whole.
  if (status.bad() && !Data().tagExists(DCM_PixelData))
  {
    m_Damage = std::string("is a truncated or damaged DICOM file (") + status.text() + "). Copy or export it again.";
    delete Data().remove(Data().card() - 1); // It may be cut short.
  }
  RaiseFunctionalGroups(Data());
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
  // Some writers follow their locale.
  if (const std::size_t comma = text.find(','); comma != OFString_npos && text.find('.') == OFString_npos)
  {
    text[comma] = '.';
  }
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
  // MONOCHROME2 and INVERSE contradict each other. Padding is black, so padding at 0 resolves it.
  return Text(DCM_PhotometricInterpretation) == "MONOCHROME1" ||
         (Text(DCM_PresentationLUTShape) == "INVERSE" && Number(DCM_PixelPaddingValue) != 0);
}

bool
DicomFile::IsRaw()
{
  const std::string intent = Text(DCM_PresentationIntentType);
  return intent.empty() ? SopClass() == UID_DigitalMammographyXRayImageStorageForProcessing
                        : intent == "FOR PROCESSING";
}
} // namespace microcalc
