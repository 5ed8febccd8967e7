// DCMTK's dcmseg cannot write this: it requires a frame of reference, which a mammogram does not have.
#include "export/DerivedObject.h"
#include "export/DicomResults.h"
#include "export/Segments.h"

#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
namespace
{
/** Each takes a whole frame. */
constexpr std::size_t MostDicomSegments = 32;

void
AddSegmentAndFrame(DerivedObject &     object,
                   const std::string & number,
                   const std::string & name,
                   const Analysis &    analysis)
{
  const bool      manual = analysis.outlines == UserOutlines;
  const DicomNode segment =
    object.Root()
      .Add(DCM_SegmentSequence)
      .Put(DCM_SegmentNumber, number)
      .Put(DCM_SegmentLabel, name)
      .Put(DCM_SegmentAlgorithmType, manual ? "MANUAL" : (analysis.marked ? "SEMIAUTOMATIC" : "AUTOMATIC"))
      .Put(DCM_RecommendedDisplayCIELabValue, "55240\\33840\\54770") // Amber, as in the previews.
      .PutCode(DCM_SegmentedPropertyCategoryCodeSequence, { "49755003", "SCT", "Morphologically Abnormal Structure" })
      .PutCode(DCM_SegmentedPropertyTypeCodeSequence, { "129769006", "SCT", "Calcification Cluster" })
      .PutCode(DCM_AnatomicRegionSequence, { "76752008", "SCT", "Breast" });

  if (!manual)
  {
    segment.Put(DCM_SegmentAlgorithmName, AlgorithmName);
  }

  const DicomNode frame = object.Root().Add(DCM_PerFrameFunctionalGroupsSequence);
  frame.Add(DCM_FrameContentSequence).Put(DCM_DimensionIndexValues, number);
  frame.Add(DCM_SegmentIdentificationSequence).Put(DCM_ReferencedSegmentNumber, number);
  if (object.Root().Item().tagExists(DCM_FrameOfReferenceUID))
  {
    frame.Add(DCM_PlanePositionSequence).Put(DCM_ImagePositionPatient, object.Source().Text(DCM_ImagePositionPatient));
  }
  // With no frame of reference, this is what lays the frame over its image.
  object.ReferToImage(
    frame.Add(DCM_DerivationImageSequence)
      .PutCode(DCM_DerivationCodeSequence, { "113076", "DCM", "Segmentation" })
      .Add(DCM_SourceImageSequence)
      .Put(DCM_SpatialLocationsPreserved, "YES")
      .PutCode(DCM_PurposeOfReferenceCodeSequence, { "121322", "DCM", "Source image for image processing operation" }));
}

void
AddSegmentDimension(DerivedObject & object)
{
  const std::string uid = object.Uid("segment number");
  object.Root().Add(DCM_DimensionOrganizationSequence).Put(DCM_DimensionOrganizationUID, uid);
  DcmItem & index = object.Root().Add(DCM_DimensionIndexSequence).Put(DCM_DimensionOrganizationUID, uid).Item();
  index.putAndInsertTagKey(DCM_DimensionIndexPointer, DCM_ReferencedSegmentNumber);
  index.putAndInsertTagKey(DCM_FunctionalGroupPointer, DCM_SegmentIdentificationSequence);
}

/** A place in the patient is given only if the source has one, since any other would be invented. */
void
AddGeometry(DerivedObject & object, const Mammogram & mammogram)
{
  DicomFile &     source = object.Source();
  const DicomNode shared = object.Root().Add(DCM_SharedFunctionalGroupsSequence);
  const bool      isLocated = mammogram.isLocated && !source.Text(DCM_FrameOfReferenceUID).empty() &&
                              !source.Text(DCM_ImageOrientationPatient).empty();
  const Spacing   spacing = (isLocated ? mammogram.fileSpacing : std::nullopt).value_or(PixelSpacing(*mammogram.image));
  // Readers need a thickness. A projection's is that of the compressed breast, and else it is nominal.
  const double thickness = source.Number(DCM_SliceThickness).value_or(source.Number(DCM_BodyPartThickness).value_or(0));
  shared.Add(DCM_PixelMeasuresSequence)
    .Put(DCM_PixelSpacing, DicomDecimal(spacing.y) + '\\' + DicomDecimal(spacing.x))
    .Put(DCM_SliceThickness, DicomDecimal(thickness > 0 ? thickness : 1));
  if (isLocated)
  {
    object.Copy(DCM_FrameOfReferenceUID);
    object.Root().Put(DCM_PositionReferenceIndicator, source.Text(DCM_PositionReferenceIndicator));
    shared.Add(DCM_PlaneOrientationSequence).Put(DCM_ImageOrientationPatient, source.Text(DCM_ImageOrientationPatient));
  }
  else
  {
    object.Root().Put(DCM_PatientOrientation, source.Text(DCM_PatientOrientation));
  }
}

/** A bit a pixel, the first in the lowest, with no padding between rows or frames. */
std::vector<Uint8>
PackFrames(const std::vector<FindingSegment> & segments, std::size_t width, std::size_t height)
{
  std::vector<Uint8> bytes((segments.size() * width * height + 15) / 16 * 2);
  for (std::size_t frame = 0; frame < segments.size(); ++frame)
  {
    for (const Run & run : segments[frame].pixels)
    {
      const std::size_t row = (frame * height + run.y) * width;
      for (std::size_t bit = row + run.begin; bit < row + run.end; ++bit)
      {
        bytes[bit / 8] |= 1U << (bit % 8);
      }
    }
  }
  return bytes;
}
} // namespace

void
WriteDicomSegmentation(const std::filesystem::path & path,
                       const Mammogram &             mammogram,
                       const Analysis &              analysis,
                       const Provenance &            provenance)
{
  std::vector<FindingSegment> segments = SegmentsOf(analysis, MostDicomSegments);
  if (segments.empty())
  {
    segments.push_back({ "No cluster found", {} }); // The standard wants at least one.
  }
  const auto      size = mammogram.image->GetBufferedRegion().GetSize();
  DerivedObject   object(mammogram.path, { UID_SegmentationStorage, "SEG", "9002", "calcium" }, provenance);
  const DicomNode root = object.Root();
  const bool      lossy = object.Source().Text(DCM_LossyImageCompression) == "01";
  root.Put(DCM_ImageType, "DERIVED\\PRIMARY")
    .Put(DCM_ContentLabel, "CALCIFICATIONS")
    .Put(DCM_ContentDescription, ResearchNotice)
    .Put(DCM_ContentCreatorName, "")
    .Put(DCM_SegmentationType, "BINARY")
    .Put(DCM_LossyImageCompression, lossy ? "01" : "00")
    .Put(DCM_SamplesPerPixel, "1")
    .Put(DCM_PhotometricInterpretation, "MONOCHROME2")
    .Put(DCM_PixelRepresentation, "0")
    .Put(DCM_BitsAllocated, "1")
    .Put(DCM_BitsStored, "1")
    .Put(DCM_HighBit, "0")
    .Put(DCM_Columns, std::to_string(size[0]))
    .Put(DCM_Rows, std::to_string(size[1]))
    .Put(DCM_NumberOfFrames, std::to_string(segments.size()));
  if (lossy)
  {
    object.Copy(DCM_LossyImageCompressionRatio);
    object.Copy(DCM_LossyImageCompressionMethod);
  }
  if (!mammogram.side.empty())
  {
    root.Put(DCM_ImageLaterality, mammogram.side);
  }
  object.ReferToImage(root.Add(DCM_ReferencedSeriesSequence)
                        .Put(DCM_SeriesInstanceUID, object.Source().Text(DCM_SeriesInstanceUID))
                        .Add(DCM_ReferencedInstanceSequence));
  AddGeometry(object, mammogram);
  AddSegmentDimension(object);
  for (std::size_t index = 0; index < segments.size(); ++index)
  {
    AddSegmentAndFrame(object, std::to_string(index + 1), segments[index].name, analysis);
  }
  const std::vector<Uint8> bits = PackFrames(segments, size[0], size[1]);
  root.Item().putAndInsertUint8Array(DCM_PixelData, bits.data(), bits.size());
  object.Save(path);
}
} // namespace microcalc
