#ifndef microcalc_LabelMaps_h
#define microcalc_LabelMaps_h

#include "itkFindingLabelObject.h"
#include "microcalc/detail/Stages.h"

namespace microcalc
{
template <typename TImage, template <typename, unsigned> typename TLabelObject>
inline constexpr bool IsLabelMapOf = false;

template <typename TLabel, unsigned VDimension, template <typename, unsigned> typename TLabelObject>
inline constexpr bool IsLabelMapOf<itk::LabelMap<TLabelObject<TLabel, VDimension>>, TLabelObject> = true;

/** A label map's calcifications, or else the connected components of any other image or label map. */
template <typename TImage>
std::vector<Calcification>
CalcificationsOf(const TImage & image, Spacing spacing, const Threads & threads = Threads(1))
{
  if constexpr (IsLabelMapOf<TImage, itk::CalcificationLabelObject>)
  {
    std::vector<Calcification> all;
    for (const auto & object : image.GetLabelObjects())
    {
      // Another filter may have cut the object since it was measured.
      const Calcification & stored = object->GetCalcification();
      if (RunLengthMask pixels = RunsOfLabelObject(*object, image); pixels == stored.pixels)
      {
        all.push_back(stored);
      }
      else if (!pixels.empty())
      {
        Calcification & one = all.emplace_back(MeasureCalcification(std::move(pixels), spacing));
        one.probability = stored.probability;
        one.kind = stored.kind;
        one.isDetected = stored.isDetected;
        one.isKept = stored.isKept;
      }
    }
    return all;
  }
  else
  {
    return LabelCalcifications(RunsOf(image, threads), {}, spacing);
  }
}

template <typename TLabelMap>
std::vector<Finding *>
FindingsIn(TLabelMap & map)
{
  std::vector<Finding *> findings;
  for (const auto & object : map.GetLabelObjects())
  {
    findings.push_back(&object->GetModifiableFinding());
  }
  return findings;
}

/** Adds an object with the next label. Throws if there is none left. */
template <typename TLabelMap>
auto *
AddLabelObject(TLabelMap & map, const RunLengthMask & pixels)
{
  using Label = typename TLabelMap::LabelType;
  if (map.GetNumberOfLabelObjects() >= static_cast<itk::SizeValueType>(std::numeric_limits<Label>::max()))
  {
    itkGenericExceptionMacro(<< "There are more objects than the label type can number. Use a wider one.");
  }
  const auto object = TLabelMap::LabelObjectType::New();
  object->SetLabel(static_cast<Label>(map.GetNumberOfLabelObjects() + 1));
  for (const Run & run : pixels)
  {
    object->AddLine(IndexOf(map, run.begin, run.y), run.end - run.begin);
  }
  map.AddLabelObject(object);
  return object.GetPointer();
}

template <typename TLabelMap>
void
ClearLabelMap(TLabelMap & map)
{
  map.SetBufferedRegion(map.GetLargestPossibleRegion());
  map.ClearLabels();
  map.SetBackgroundValue(0);
}

template <typename TLabelMap>
void
FillLabelMap(TLabelMap & map, std::vector<Calcification> calcifications)
{
  ClearLabelMap(map);
  for (Calcification & one : calcifications)
  {
    auto * object = AddLabelObject(map, one.pixels);
    object->SetCalcification(std::move(one));
  }
}
} // namespace microcalc

#endif
