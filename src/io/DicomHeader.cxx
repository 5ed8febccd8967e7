#include "io/DicomHeader.h"

#include "support/Text.h"

#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
namespace
{
/** A concept with its SNOMED CT code and the SNOMED RT code that older files use. */
struct ViewCode
{
  std::string_view name;
  std::string_view current;
  std::string_view older;
  std::string_view meaning{};

  bool
  IsIn(const std::vector<std::string> & codes) const
  {
    return std::any_of(codes.begin(), codes.end(), [&](const auto & code) { return code == current || code == older; });
  }
};

// DICOM PS3.16, CID 4014 and 4015.
constexpr ViewCode Views[] = {
  { "CC", "399162004", "R-10242", "cranio-caudal" },
  { "MLO", "399368009", "R-10226", "medio-lateral oblique" },
  { "ML", "399260004", "R-10224", "medio-lateral" },
  { "LM", "399352003", "R-10228", "latero-medial" },
  { "LMO", "399099002", "R-10230", "latero-medial oblique" },
  { "FB", "399196006", "R-10244", "caudo-cranial" },
  { "SIO", "399188001", "R-102D0", "superolateral to inferomedial oblique" },
  { "ISO", "441555000", "R-40AAA", "inferomedial to superolateral oblique" },
  { "XCCL", "399192008", "R-1024A", "cranio-caudal exaggerated laterally" },
  { "XCCM", "399101009", "R-1024B", "cranio-caudal exaggerated medially" },
  { "XCC", "399265009", "R-102CF", "exaggerated cranio-caudal" },
};
constexpr ViewCode Specimen{ "specimen", "127457009", "G-8310" };
constexpr ViewCode Magnified{ "magnification", "399163009", "R-102D6" };
constexpr ViewCode ViewModifiers[] = {
  { "spot", "399055006", "R-102D7" },           { "implant-displaced", "399209000", "R-102D5" },
  { "cleavage", "399161006", "R-102D2" },       { "axillary-tail", "399011000", "R-102D1" },
  { "rolled-lateral", "399197002", "R-102D3" }, { "rolled-medial", "399226006", "R-102D4" },
  { "tangential", "399110001", "R-102C2" },
};

std::optional<double>
PlausibleMagnification(std::optional<double> factor)
{
  return factor && *factor >= 1 && *factor <= 4 ? factor : std::nullopt;
}

std::optional<double>
StatedMagnification(DicomFile & file)
{
  return PlausibleMagnification(file.Number(DCM_EstimatedRadiographicMagnificationFactor));
}

std::optional<double>
GeometricMagnification(DicomFile & file)
{
  const auto toDetector = file.Number(DCM_DistanceSourceToDetector);
  const auto toPatient = file.Number(DCM_DistanceSourceToPatient);
  return toDetector && toPatient ? PlausibleMagnification(*toDetector / *toPatient) : std::nullopt;
}

std::string
ViewOf(DicomFile & file)
{
  const auto  codes = file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue);
  std::string view = ProjectionOf(file);
  const auto  add = [&](std::string_view word) { view.append(view.empty() ? "" : " ").append(word); };
  for (const ViewCode & modifier : ViewModifiers)
  {
    if (modifier.IsIn(codes))
    {
      add(modifier.name);
    }
  }
  // Contact views state up to about 1.1, and magnification stands start at 1.5.
  if (Magnified.IsIn(codes) || StatedMagnification(file).value_or(GeometricMagnification(file).value_or(1)) >= 1.3)
  {
    add(Magnified.name);
  }
  return view;
}

bool
Mentions(const std::string & value, std::initializer_list<std::string_view> words)
{
  const std::string lower = Lower(value);
  return std::any_of(words.begin(), words.end(), [&](auto word) { return lower.find(word) != std::string::npos; });
}

/** What the file is, if not a 2D mammogram; otherwise empty. */
std::string
OtherKind(DicomFile & file)
{
  const std::string sopClass = file.SopClass();
  const std::string imageType = file.Text(DCM_ImageType);
  const std::string modality = file.Text(DCM_Modality);
  const std::string bodyPart = file.Text(DCM_BodyPartExamined);
  const std::string position = file.Text(DCM_ViewPosition);
  if (sopClass == UID_MediaStorageDirectoryStorage)
  {
    return "a DICOMDIR";
  }
  if (!sopClass.empty() && !dcmIsImageStorageSOPClassUID(sopClass.c_str()) && !file.Data().tagExists(DCM_PixelData))
  {
    return std::string("a DICOM object with no image (") + dcmFindNameOfUID(sopClass.c_str(), "private") + ")";
  }
  if (Mentions(imageType, { "generated_2d" }) ||
      Mentions(file.Text(DCM_SeriesDescription), { " c-view", "v-preview", "intelligent 2d", "insight 2d" }) ||
      StartsWith(Lower(file.Text(DCM_SeriesDescription)), "c-view"))
  {
    return "a synthetic 2D view";
  }
  if (!IsOneOf(modality, { "MG", "CR", "DX", "RG", "OT", "SC", "" }))
  {
    const bool isCode = modality.size() <= 3 && std::all_of(modality.begin(), modality.end(), ::isupper);
    return "an image of " + (isCode ? "modality " + modality : "another modality");
  }
  if (IsOneOf(sopClass,
              { UID_BreastTomosynthesisImageStorage,
                UID_BreastProjectionXRayImageStorageForPresentation,
                UID_BreastProjectionXRayImageStorageForProcessing }) ||
      Mentions(imageType, { "tomosynthesis", "tomo_proj", "volume" }))
  {
    return "a tomosynthesis image";
  }
  if (file.Number(DCM_NumberOfFrames).value_or(1) > 1)
  {
    return "a multi-frame image";
  }
  if (Specimen.IsIn(file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue)) ||
      Mentions(position + bodyPart + imageType, { Specimen.name }))
  {
    return "a specimen radiograph";
  }
  if (file.Number(DCM_SamplesPerPixel).value_or(1) != 1 || file.Text(DCM_PhotometricInterpretation) == "PALETTE COLOR")
  {
    return "a colour picture";
  }
  // Digitised films often say nothing of the anatomy, whereas general radiography units do.
  const bool saysBreast = modality == "MG" || Mentions(bodyPart, { "breast", "mamm" }) || !ProjectionOf(file).empty();
  if (!saysBreast &&
      (!bodyPart.empty() || IsOneOf(modality, { "CR", "DX" }) || IsOneOf(position, { "PA", "AP", "LL", "RL" })))
  {
    return "a radiograph whose header names neither the breast nor a view of it";
  }
  return {};
}

/** DICOM gives the vertical spacing first. */
std::optional<Spacing>
SpacingIn(DicomFile & file, const DcmTagKey & tag)
{
  const double  vertical = file.Number(tag, 0).value_or(0);
  const Spacing spacing{ file.Number(tag, 1).value_or(vertical), vertical };
  return IsPlausible(spacing) ? std::optional(spacing) : std::nullopt;
}
} // namespace

ImageHeader
DescribeMammogram(DicomFile & file)
{
  if (const std::string kind = OtherKind(file); !kind.empty())
  {
    throw NotAMammogram("is " + kind + ". Only 2D mammograms are analyzed.");
  }
  ImageHeader header;
  header.patientId = file.Utf8Text(DCM_PatientID);
  header.accession = file.Utf8Text(DCM_AccessionNumber);
  header.studyDate = file.Text(DCM_StudyDate);
  header.studyUid = file.Text(DCM_StudyInstanceUID);
  header.instanceUid = file.Text(DCM_SOPInstanceUID);
  header.sourceUids = file.TextsIn(DCM_SourceImageSequence, DCM_ReferencedSOPInstanceUID);
  header.referable = !header.studyUid.empty() && !header.instanceUid.empty() && !file.SopClass().empty() &&
                     !file.Text(DCM_SeriesInstanceUID).empty();
  header.raw = file.IsRaw();
  header.view = ViewOf(file);
  for (const DcmTagKey & tag : { DCM_Laterality, DCM_ImageLaterality })
  {
    if (const std::string side = file.Text(tag); side == "L" || side == "R")
    {
      header.side = side;
    }
  }
  return header;
}

// Only known names are returned, so that a header's free text cannot reach a result.
std::string
ProjectionOf(DicomFile & file)
{
  const auto       codes = file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue);
  const auto       position = Lower(file.Text(DCM_ViewPosition));
  std::string_view found;
  for (const ViewCode & view : Views)
  {
    if (view.IsIn(codes) || (found.empty() && position == Lower(std::string(view.name))))
    {
      found = view.name;
    }
  }
  return std::string(found);
}

std::optional<DicomCode>
ProjectionCode(std::string_view name)
{
  const auto * view = std::find_if(std::begin(Views), std::end(Views), [&](auto & it) { return it.name == name; });
  return view == std::end(Views) ? std::nullopt : std::optional(DicomCode{ view->current, "SCT", view->meaning });
}

std::optional<StatedSpacing>
SpacingOf(DicomFile & file)
{
  const auto pixel = SpacingIn(file, DCM_PixelSpacing);
  const auto imager = SpacingIn(file, DCM_ImagerPixelSpacing);
  // The two are often written with different numbers of digits.
  const auto differ = [](double a, double b) { return std::abs(a - b) > 1e-3 * b; };
  if (pixel && (!file.Text(DCM_PixelSpacingCalibrationType).empty() ||
                (imager && (differ(pixel->x, imager->x) || differ(pixel->y, imager->y)))))
  {
    return StatedSpacing{ *pixel, "calibrated Pixel Spacing" };
  }
  if (imager)
  {
    const auto   stated = StatedMagnification(file);
    const double factor = stated.value_or(GeometricMagnification(file).value_or(1));
    const char * over = stated ? " over the magnification factor" : " over the ratio of source distances";
    return StatedSpacing{ { imager->x / factor, imager->y / factor },
                          std::string("Imager Pixel Spacing") + (factor == 1 ? "" : over) };
  }
  if (pixel)
  {
    return StatedSpacing{ *pixel, "Pixel Spacing" };
  }
  if (const auto scanned = SpacingIn(file, DCM_NominalScannedPixelSpacing))
  {
    return StatedSpacing{ *scanned, "Nominal Scanned Pixel Spacing" };
  }
  return std::nullopt;
}
} // namespace microcalc
