#include "export/DerivedObject.h"

#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
void
WriteSecondaryCapture(const std::filesystem::path &     path,
                      const Mammogram &                 mammogram,
                      const std::vector<std::uint8_t> & pixels,
                      int                               width,
                      const Provenance &                provenance)
{
  // Not modality MG, lest a viewer hang it in the place of the view.
  DerivedObject   object(mammogram.path, { UID_SecondaryCaptureImageStorage, "OT", "9003", "findings" }, provenance);
  const DicomNode root = object.Root();
  root.Put(DCM_ImageType, "DERIVED\\SECONDARY")
    .Put(DCM_ConversionType, "WSD")
    .Put(DCM_BodyPartExamined, "BREAST")
    .Put(DCM_Laterality, mammogram.side)
    .Put(DCM_PatientOrientation, "")
    .Put(DCM_ImageComments, ResearchNotice)
    .Put(DCM_SamplesPerPixel, "3")
    .Put(DCM_PhotometricInterpretation, "RGB")
    .Put(DCM_PlanarConfiguration, "0")
    .Put(DCM_PixelRepresentation, "0")
    .Put(DCM_BitsAllocated, "8")
    .Put(DCM_BitsStored, "8")
    .Put(DCM_HighBit, "7")
    .Put(DCM_Columns, std::to_string(width))
    .Put(DCM_Rows, std::to_string(pixels.size() / 3 / width));
  object.ReferToImage(root.Add(DCM_SourceImageSequence).Put(DCM_SpatialLocationsPreserved, "NO"));
  root.Item().putAndInsertUint8Array(DCM_PixelData, pixels.data(), pixels.size());
  object.Save(path);
}
} // namespace microcalc
