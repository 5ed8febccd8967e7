#include "io/DicomHeader.h"
#include "io/DicomWriting.h"
#include "microcalc/Table.h"
#include "simulation/Phantom.h"

#include <dcmtk/dcmdata/dcuid.h>

#include <cmath>

namespace microcalc
{
namespace
{
/** Under the root for UUIDs, from the options alone. */
std::string
PhantomUid(const PhantomOptions & options, int part)
{
  const long kind =
    2 * (100'000 * std::lround(options.snr * 10) + std::lround(options.pitch * 1e5)) + (options.distractors ? 1 : 0);
  return "2.25.1976" + std::to_string(1'000'000'000 + kind) + std::to_string(10'000'000'000 + options.seed) +
         std::to_string(10 + part) + std::to_string(options.clusters) + (options.diffuse ? "1" : "0") +
         (options.skin ? "1" : "0");
}
} // namespace

std::string
PhantomDicom(const PhantomView & view, const PhantomOptions & options, int number)
{
  const bool                                           left = view.side == "L";
  const bool                                           oblique = view.view == "MLO";
  const std::string                                    pitch = FormatNumber(std::round(options.pitch * 1e9) / 1e9);
  const std::vector<std::pair<DcmTagKey, std::string>> fields{
    { DCM_SOPClassUID, UID_DigitalMammographyXRayImageStorageForPresentation },
    { DCM_StudyInstanceUID, PhantomUid(options, 0) },
    { DCM_SeriesInstanceUID, PhantomUid(options, 1) },
    { DCM_SOPInstanceUID, PhantomUid(options, 2 + number) },
    { DCM_PatientName, "PHANTOM^SIMULATED" },
    { DCM_PatientID, PhantomPatient + std::to_string(options.seed) },
    { DCM_PatientBirthDate, "" },
    { DCM_PatientSex, "" },
    { DCM_StudyDate, "20000101" },
    { DCM_StudyTime, "120000" },
    { DCM_StudyID, "1" },
    { DCM_AccessionNumber, "" },
    { DCM_ReferringPhysicianName, "" },
    { DCM_Modality, "MG" },
    { DCM_Manufacturer, "Microcalcification phantom" },
    { DCM_SeriesNumber, "1" },
    { DCM_InstanceNumber, std::to_string(number + 1) },
    { DCM_ImageType, "ORIGINAL\\PRIMARY\\" },
    { DCM_PresentationIntentType, "FOR PRESENTATION" },
    { DCM_PresentationLUTShape, "IDENTITY" },
    { DCM_ImageLaterality, view.side },
    { DCM_ViewPosition, view.view },
    { DCM_PatientOrientation, std::string(left ? "A\\" : "P\\") + (oblique ? "F" : "") + (left ? "R" : "L") },
    { DCM_BodyPartExamined, "BREAST" },
    { DCM_OrganExposed, "BREAST" },
    { DCM_PositionerType, "MAMMOGRAPHIC" },
    { DCM_DetectorType, "DIRECT" },
    { DCM_ImagerPixelSpacing, pitch + "\\" + pitch },
    { DCM_PixelIntensityRelationship, "LOG" },
    { DCM_PixelIntensityRelationshipSign, "-1" },
    { DCM_RescaleIntercept, "0" },
    { DCM_RescaleSlope, "1" },
    { DCM_RescaleType, "US" },
    { DCM_WindowCenter, "1800" },
    { DCM_WindowWidth, "1400" },
    { DCM_LossyImageCompression, "00" },
    { DCM_BurnedInAnnotation, "NO" },
    { DCM_PhotometricInterpretation, "MONOCHROME2" },
    { DCM_SamplesPerPixel, "1" },
    { DCM_Rows, std::to_string(view.intensities.height) },
    { DCM_Columns, std::to_string(view.intensities.width) },
    { DCM_BitsAllocated, "16" },
    { DCM_BitsStored, "12" },
    { DCM_HighBit, "11" },
    { DCM_PixelRepresentation, "0" },
  };
  DcmFileFormat   file;
  const DicomNode root(*file.getDataset());
  for (const auto & [tag, value] : fields)
  {
    root.Put(tag, value);
  }
  root.Item().insertEmptyElement(DCM_AcquisitionContextSequence);
  root.PutCode(DCM_AnatomicRegionSequence, { "76752008", "SCT", "Breast" });
  root.AddCode(DCM_ViewCodeSequence, ProjectionCode(view.view).value_or(DicomCode()))
    .Item()
    .insertEmptyElement(DCM_ViewModifierCodeSequence);
  const std::vector<Uint16> pixels(view.intensities.Row(0), view.intensities.Row(view.intensities.height));
  root.Item().putAndInsertUint16Array(DCM_PixelData, pixels.data(), pixels.size());
  return EncodeDicom(file);
}
} // namespace microcalc
