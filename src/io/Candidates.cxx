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
FormatCalcifications(const std::vector<Calcification> & calcifications)
{
  std::string text = "list";
  for (const Calcification & one : calcifications)
  {
    text += ' ' + FormatNumber(one.probability) + ' ' + std::to_string(static_cast<int>(one.kind)) + ' ' +
            std::to_string(one.pixels.size());
    for (const Run & run : one.pixels)
    {
      text += ' ' + std::to_string(run.y) + ' ' + std::to_string(run.begin) + ' ' + std::to_string(run.end);
    }
  }
  return text;
}

std::optional<std::vector<Calcification>>
ListedCalcifications(const Image & candidates)
{
  std::string text;
  if (!itk::ExposeMetaData(candidates.GetMetaDataDictionary(), CalcificationsKey, text))
  {
    return std::nullopt;
  }
  std::istringstream words(text);
  words.imbue(std::locale::classic());
  words >> text;
  std::vector<Calcification> listed;
  std::size_t                kind = 0;
  std::size_t                runs = 0;
  for (Calcification one; words >> one.probability >> kind >> runs && kind < std::size(CalcificationKindNames);
       one = {})
  {
    for (Run run{}; one.pixels.size() < runs && words >> run.y >> run.begin >> run.end;)
    {
      one.pixels.push_back(run);
    }
    one.pixels = Clipped(Normalized(std::move(one.pixels)), BoundsOf(candidates));
    one.kind = static_cast<CalcificationKind>(kind);
    one.isDetected = true;
    listed.insert(listed.end(), one.pixels.empty() ? 0 : 1, one);
  }
  return listed;
}

Image::Pointer
ReadCandidates(const std::filesystem::path & path, const Mammogram & image)
{
  const MaskLayers  file = ReadMaskLayers(path);
  const PlacedMask  placed = PlaceMask(file, image);
  Image::Pointer    values = file.layers.front();
  const std::string method = ReadStageStamp(path);
  if (method == NameOf(Method::Adaptive) && !ListedCalcifications(*values))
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
  if (isGraded || ListedCalcifications(*values))
  {
    const float * const first = values->GetBufferPointer();
    const float * const last = first + values->GetPixelContainer()->Size();
    const float         top = std::max(1.0F, *std::max_element(first, last));
    const bool          inPlace = values->GetBufferedRegion() == image.image->GetBufferedRegion() &&
                                  std::ranges::all_of(placed.segments[0], [&](const Run & run) {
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
