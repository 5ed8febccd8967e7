#include "SourceDicom.h"

#include "microcalc/detail/ItkBridge.h"

namespace microcalc::slicer
{
namespace
{
namespace fs = std::filesystem;

/** 1 if neighbouring pixels rise and fall together in both images, -1 if oppositely, and 0 if the pictures differ.
 * Inversion and the logarithm keep that order, while another view's noise does not. */
int
Concordance(const Image & first, const Image & second)
{
  if (first.GetBufferedRegion() != second.GetBufferedRegion())
  {
    return 0;
  }
  const Pixels a = ViewOf(first);
  const Pixels b = ViewOf(second);
  double       together = 0;
  double       opposite = 0;
  for (int y = 0; y < a.height; y += 8)
  {
    for (int x = 1; x < a.width; ++x)
    {
      const float product = (a.Row(y)[x] - a.Row(y)[x - 1]) * (b.Row(y)[x] - b.Row(y)[x - 1]);
      together += product > 0 ? 1 : 0;
      opposite += product < 0 ? 1 : 0;
    }
  }
  return together > 50 * opposite ? 1 : opposite > 50 * together ? -1 : 0;
}

bool
IsViewOfStudy(const fs::directory_entry & file, const ImageHeader & source)
{
  try
  {
    const ImageHeader header = file.is_regular_file() ? ReadHeader(file) : ImageHeader{};
    return !header.studyUid.empty() && header.studyUid == source.studyUid && header.instanceUid != source.instanceUid;
  }
  catch (const Error &)
  {
    return false; // Folders hold reports and indexes too.
  }
}
} // namespace

std::optional<Spacing>
TakeFromSource(const fs::path & source, const ReadOptions & options, std::vector<Mammogram> & slices)
{
  const ImageHeader header = ReadHeader(source);
  bool              needsConversion = header.raw;
  std::size_t       left = slices.size();
  const auto        offer = [&](const Mammogram & file) {
    for (Mammogram & slice : slices)
    {
      if (const int sign = slice.path.empty() ? Concordance(*slice.image, *file.image) : 0; sign != 0)
      {
        needsConversion = needsConversion || sign < 0;
        slice = file;
        --left;
      }
    }
  };
  const Mammogram named = ReadMammogram(source, options);
  offer(named);
  if (left == slices.size())
  {
    throw Error(source.string() + ": is not the picture in this volume. Choose the file that it was loaded from; for a "
                                  "cropped, flipped or filtered volume, give the spacing instead.");
  }
  for (const fs::directory_entry & file : fs::directory_iterator(fs::absolute(source).parent_path()))
  {
    if (left > 0 && IsViewOfStudy(file, header))
    {
      offer(ReadMammogram(file, options));
    }
  }
  if (left > 0 && needsConversion)
  {
    throw Error(source.string() + ": the volume is raw or inverted, so each slice needs its own file. Put the study's "
                                  "other views in this file's folder.");
  }
  return named.spacingRule.empty() ? std::nullopt : std::optional(SpacingMm(*named.image, "Slicer"));
}
} // namespace microcalc::slicer
