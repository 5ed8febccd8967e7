#include "io/DicomHeader.h"

#include "io/DicomKind.h"
#include "support/Pattern.h"
#include "support/Text.h"

#include <dcmtk/dcmdata/dcuid.h>
#include <dcmtk/dcmdata/dcvrui.h>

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
    return std::ranges::any_of(codes, [&](const auto & code) { return code == current || code == older; });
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
constexpr ViewCode Magnified{ "magnification", "399163009", "R-102D6", "Magnification" };
constexpr ViewCode ViewModifiers[] = {
  { "spot", "399055006", "R-102D7", "Spot Compression" },
  { "implant-displaced", "399209000", "R-102D5", "Implant Displaced" },
  { "cleavage", "399161006", "R-102D2", "Cleavage" },
  { "axillary-tail", "399011000", "R-102D1", "Axillary Tail" },
  { "rolled-lateral", "399197002", "R-102D3", "Rolled Lateral" },
  { "rolled-medial", "399226006", "R-102D4", "Rolled Medial" },
  { "tangential", "399110001", "R-102C2", "tangential" },
  { "rolled-inferior", "414493004", "R-102CA", "Rolled Inferior" },
  { "rolled-superior", "415670009", "R-102C9", "Rolled Superior" },
  { "nipple-in-profile", "442581004", "R-40AB3", "Nipple in profile" },
  { "anterior-compression", "441752004", "P2-00161", "Anterior compression" },
  { "infra-mammary-fold", "442593008", "R-40ABE", "Infra-mammary fold" },
  { "axillary-tissue", "442580003", "R-40AB2", "Axillary tissue" },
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
ViewOf(DicomFile & file, ImageKind kind)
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
  if (file.Text(DCM_PartialView) == "YES")
  {
    add("partial");
  }
  if (kind == ImageKind::Biopsy)
  {
    add(NameOf(kind));
  }
  return view;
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
DescribeHeader(DicomFile & file)
{
  const auto [kind, what] = ClassifyImage(file);
  ImageHeader header;
  header.kind = kind;
  header.damage = file.Damage();
  if (!what.empty() && header.damage.empty())
  {
    header.whySkipped = "is " + what + ". Only 2D mammograms are analyzed.";
  }
  header.patientId = file.Utf8Text(DCM_PatientID);
  header.issuer = file.Utf8Text(DCM_IssuerOfPatientID);
  header.birthDate = file.Text(DCM_PatientBirthDate);
  // CBIS-DDSM gives each image an ID of its own, such as Calc-Training_P_00005_RIGHT_CC_1.
  static const Pattern cbis(R"((?:Calc|Mass)-(?:Training|Test)_(P_\d{5})_\w{1,20})");
  if (const auto parts = cbis.Match(header.patientId); !parts.empty())
  {
    header.patientId = parts[1];
    header.advice =
      "is from CBIS-DDSM, whose views, crops and masks belong together. Run 'microcalc import cbis-ddsm' on "
      "the download, and analyze the manifest that it writes.";
  }
  header.accession = file.Utf8Text(DCM_AccessionNumber);
  header.studyDate = file.Text(DCM_StudyDate);
  header.studyUid = file.Text(DCM_StudyInstanceUID);
  header.seriesUid = file.Text(DCM_SeriesInstanceUID);
  header.instanceUid = file.Text(DCM_SOPInstanceUID);
  header.sourceUids = file.TextsIn(DCM_SourceImageSequence, DCM_ReferencedSOPInstanceUID);
  header.referable =
    !header.studyUid.empty() && !header.instanceUid.empty() && !file.SopClass().empty() && !header.seriesUid.empty();
  header.hasValidUids = true;
  for (const std::string & uid : { header.studyUid, header.seriesUid, header.instanceUid, file.SopClass() })
  {
    header.hasValidUids = header.hasValidUids && DcmUniqueIdentifier::checkStringValue(uid.c_str(), "1").good();
  }
  header.raw = file.IsRaw();
  header.view = ViewOf(file, kind);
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
  const auto codes = file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue);
  // CBIS-DDSM has the view in Patient Orientation.
  const auto position =
    Lower(file.Text(file.Text(DCM_ViewPosition).empty() ? DCM_PatientOrientation : DCM_ViewPosition));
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

std::vector<DicomCode>
ViewModifierCodes(DicomFile & file)
{
  const auto            stated = file.TextsIn(DCM_ViewCodeSequence, DCM_CodeValue);
  std::vector<ViewCode> known(std::begin(ViewModifiers), std::end(ViewModifiers));
  known.push_back(Magnified);
  std::vector<DicomCode> codes;
  for (const ViewCode & modifier : known)
  {
    if (modifier.IsIn(stated))
    {
      codes.push_back({ modifier.current, "SCT", modifier.meaning });
    }
  }
  return codes;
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
    const auto stated = StatedMagnification(file);
    if (const std::string text = file.Text(DCM_EstimatedRadiographicMagnificationFactor);
        !stated && !GeometricMagnification(file) && !text.empty() &&
        !(file.Number(DCM_EstimatedRadiographicMagnificationFactor).value_or(2) < 1))
    {
      throw Error(
        "has a magnification factor that is not a number from 1 to 4, so its spacing is unknown. Give that in "
        "millimetres with --spacing.");
    }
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

void
TakeGeometry(DicomFile & file, Mammogram & mammogram)
{
  const bool captured = file.SopClass() == UID_SecondaryCaptureImageStorage;
  const auto stated = SpacingIn(file, captured ? DCM_PixelSpacing : DCM_ImagerPixelSpacing);
  mammogram.fileSpacing = stated || !captured ? stated : SpacingIn(file, DCM_NominalScannedPixelSpacing);

  const std::string orientation = file.Text(DCM_PatientOrientation);
  const std::string downwards = orientation.substr(std::min(orientation.find('\\'), orientation.size()));
  mammogram.isUpsideDown = downwards.contains('H') || downwards == '\\' + mammogram.side;

  itk::Vector<double, 3> across;
  itk::Vector<double, 3> down;
  Image::PointType       origin;
  for (unsigned axis = 0; axis < 3; ++axis)
  {
    across[axis] = file.Number(DCM_ImageOrientationPatient, axis).value_or(axis == 0 ? 1 : 0);
    down[axis] = file.Number(DCM_ImageOrientationPatient, 3 + axis).value_or(axis == 1 ? 1 : 0);
    origin[axis] = file.Number(DCM_ImagePositionPatient, axis).value_or(0);
  }
  const auto normal = itk::CrossProduct(across, down);
  mammogram.isLocated = !captured && file.Number(DCM_ImagePositionPatient) && std::abs(normal.GetNorm() - 1) < 0.01;
  if (mammogram.isLocated)
  {
    Image::DirectionType direction;
    for (unsigned axis = 0; axis < 3; ++axis)
    {
      direction(axis, 0) = across[axis];
      direction(axis, 1) = down[axis];
      direction(axis, 2) = normal[axis];
    }
    mammogram.image->SetOrigin(origin);
    mammogram.image->SetDirection(direction);
    mammogram.fileDimension = 3;
  }
}
} // namespace microcalc
