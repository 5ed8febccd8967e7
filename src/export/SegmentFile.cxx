#include "export/SegmentFile.h"

#include "export/Segments.h"
#include "io/ImageWriter.h"
#include "microcalc/detail/ItkBridge.h"

#include "itkMetaDataObject.h"

namespace microcalc
{
namespace
{
void
DescribeSegment(itk::MetaDataDictionary & fields, std::size_t value, const FindingSegment & segment)
{
  const Box box = BoundingBox(segment.pixels);
  using std::to_string;
  constexpr const char * colours[] = { "1 0.8 0", "0 0.75 1", "1 0.4 0.7", "0.3 0.9 0.4", "1 0.5 0.1" };
  const auto             set = [&](const char * key, const std::string & text) {
    itk::EncapsulateMetaData(fields, "Segment" + to_string(value - 1) + "_" + key, text);
  };
  set("ID", "Cluster_" + to_string(value));
  set("Name", segment.name);
  set("Color", colours[(value - 1) % std::size(colours)]);
  set("LabelValue", to_string(value));
  set("Layer", "0");
  set("Extent",
      to_string(box.left) + " " + to_string(box.right - 1) + " " + to_string(box.top) + " " +
        to_string(box.bottom - 1) + " 0 0");
}
} // namespace

void
WriteSegmentFile(const std::filesystem::path & path, const Mammogram & mammogram, const Analysis & analysis)
{
  const auto segments = SegmentsOf(analysis, UINT8_MAX);
  const auto labels = MaskOf({}, *mammogram.image);
  const auto view = ViewOf(*labels);
  auto &     fields = labels->GetMetaDataDictionary();
  itk::EncapsulateMetaData<std::string>(fields, "Segmentation_MasterRepresentation", "Binary labelmap");
  for (std::size_t value = 1; value <= segments.size(); ++value)
  {
    for (const Run & run : segments[value - 1].pixels)
    {
      std::fill(view.Row(run.y) + run.begin, view.Row(run.y) + run.end, value);
    }
    DescribeSegment(fields, value, segments[value - 1]);
  }
  // So that it lies on the image as Slicer shows that.
  const Spacing spacing = mammogram.fileSpacing.value_or(PixelSpacing(*mammogram.image));
  labels->SetSpacing(std::array{ spacing.x, spacing.y, labels->GetSpacing()[2] }.data());
  Mammogram volume = mammogram;
  volume.fileDimension = 3;
  WriteImage(path, *labels, volume, true);
}
} // namespace microcalc
