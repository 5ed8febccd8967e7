#include "io/Candidates.h"

#include "io/Inspection.h"
#include "io/StageStamp.h"
#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Masks.h"
#include "microcalc/SegmentationSettings.h"
#include "microcalc/Table.h"

#include "itkMetaDataObject.h"

#include <sstream>

namespace microcalc
{
std::string
FormatPeaks(const std::vector<Calcification> & calcifications)
{
  std::string text = "xyp";
  for (const Calcification & one : calcifications)
  {
    text += one.peak
              ? ' ' + FormatNumber(one.peak->x) + ' ' + FormatNumber(one.peak->y) + ' ' + FormatNumber(one.probability)
              : "";
  }
  return text;
}

std::optional<std::vector<Calcification>>
PeaksOf(const Image & candidates)
{
  std::string text;
  if (!itk::ExposeMetaData(candidates.GetMetaDataDictionary(), PeaksKey, text))
  {
    return std::nullopt;
  }
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  words >> text;
  std::vector<Calcification> peaks;
  const RunLengthMask        all = Filled(BoundsOf(candidates));
  for (Calcification one; words >> one.centre.x >> one.centre.y >> one.probability;)
  {
    one.peak = one.centre;
    peaks.insert(peaks.end(), Contains(all, one.centre) ? 1 : 0, one);
  }
  return peaks;
}

Image::Pointer
ReadCandidates(const std::filesystem::path & path, const Mammogram & image)
{
  const MaskLayers  file = ReadMaskLayers(path);
  const PlacedMask  placed = PlaceMask(file, image);
  Image::Pointer    values = file.layers.front();
  const std::string method = ReadStageStamp(path);
  if (method == NameOf(Method::Adaptive) && !PeaksOf(*values))
  {
    throw Error(
      path.string() +
      ": has lost the detector's probabilities, which only NRRD can hold. Write each stage's output as .nrrd.");
  }
  if (!method.empty())
  {
    itk::EncapsulateMetaData(values->GetMetaDataDictionary(), StageStampKey, method);
  }
  const bool isGraded = !placed.note.empty();
  if (isGraded || PeaksOf(*values))
  {
    const float * const first = values->GetBufferPointer();
    const float * const last = first + values->GetPixelContainer()->Size();
    const float         top = std::max(1.0F, *std::max_element(first, last));
    const bool          inPlace = values->GetBufferedRegion() == image.image->GetBufferedRegion() &&
                         std::all_of(placed.segments[0].begin(), placed.segments[0].end(), [&](const Run & run) {
                           return ViewOf(*values).Row(run.y)[run.begin] >= top / 2;
                         });
    if (!inPlace)
    {
      throw Error(path.string() + ": holds probabilities, and is not on its image's grid. Resample it onto that grid.");
    }
    std::transform(first, last, values->GetBufferPointer(), [top](float value) { return value / top; });
  }
  else
  {
    values->SetRegions(image.image->GetBufferedRegion());
    FillFromRuns(*values, placed.All(), 1);
  }
  values->CopyInformation(image.image);
  return values;
}
} // namespace microcalc
