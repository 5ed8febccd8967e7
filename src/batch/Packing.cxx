#include "batch/Packing.h"

namespace nlohmann
{
template <typename T>
struct adl_serializer<std::optional<T>>
{
  static void
  to_json(json & packed, const std::optional<T> & value)
  {
    packed = value ? json(*value) : json();
  }

  static void
  from_json(const json & packed, std::optional<T> & value)
  {
    value = packed.is_null() ? std::nullopt : std::optional(packed.get<T>());
  }
};
} // namespace nlohmann

namespace microcalc
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Spacing, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReadOptions, spacing, overrideSpacing, needsSpacing, polarity, refuseMasks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Roi, kind, numbers, file, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ManifestRow,
                                   where,
                                   folder,
                                   image,
                                   spacing,
                                   roi,
                                   mask,
                                   candidates,
                                   label,
                                   patient,
                                   lesion,
                                   study,
                                   side,
                                   view,
                                   passedThrough)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Case,
                                   name,
                                   row,
                                   kind,
                                   instanceDigest,
                                   repeat,
                                   isKnown,
                                   patientIsNumbered,
                                   inFolder,
                                   referable,
                                   dicomStudy,
                                   roi,
                                   mask,
                                   candidates,
                                   status,
                                   message)

std::string
PackCase(const Case & item)
{
  return Pack(item);
}

Case
UnpackCase(const std::string & bytes)
{
  return Unpack<Case>(bytes);
}

std::string
PackReadOptions(const ReadOptions & options)
{
  return Pack(options);
}

ReadOptions
UnpackReadOptions(const std::string & bytes)
{
  return Unpack<ReadOptions>(bytes);
}
} // namespace microcalc
