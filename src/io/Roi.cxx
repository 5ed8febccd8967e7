#include "microcalc/Roi.h"

#include "microcalc/detail/ItkBridge.h"
#include "microcalc/Masks.h"
#include "microcalc/Reading.h"
#include "microcalc/Table.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <cmath>
#include <sstream>

namespace microcalc
{
namespace
{
/** Empty if any is not a number. Where semicolons separate them, a comma is a decimal mark. */
std::vector<double>
ParseCoordinates(std::string text)
{
  std::ranges::replace(text, ',', !text.contains(';') ? ' ' : '.');
  std::ranges::replace(text, ';', ' ');
  std::vector<double> numbers;
  std::istringstream  words(text);
  for (std::string word; words >> word;)
  {
    const auto number = ParseNumber(word);
    if (!number || std::abs(*number) > 1e9)
    {
      return {};
    }
    numbers.push_back(*number);
  }
  return numbers;
}

/** The first pixel whose centre is at or past a position, kept within an image of some size. */
int
FirstPixelFrom(double position, int size)
{
  return static_cast<int>(std::clamp<double>(std::ceil(position), 0, size));
}

RunLengthMask
DiscWithin(double x, double y, double radius, int width, int height)
{
  RunLengthMask shape;
  for (int row = FirstPixelFrom(y - radius, height); row < height && row <= y + radius; ++row)
  {
    const double half = std::sqrt(std::max(0.0, radius * radius - (row - y) * (row - y)));
    const Run    run{ row, FirstPixelFrom(x - half, width), FirstPixelFrom(std::floor(x + half) + 1, width) };
    if (run.begin < run.end)
    {
      shape.push_back(run);
    }
  }
  return shape;
}
} // namespace

Roi
ParseRoi(const std::string & text, const std::filesystem::path & folder)
{
  const std::size_t colon = text.find(':');
  const std::string word = FoldName(text.substr(0, colon));
  Roi               roi;
  roi.text = text;
  if (word == "whole" && colon == std::string::npos)
  {
    return roi;
  }
  if (word != "box" && word != "circle")
  {
    roi.kind = Roi::Kind::MaskFile;
    roi.file = ResolvePath(folder, text);
    if (std::error_code ignored; text.empty() || !std::filesystem::exists(roi.file, ignored))
    {
      throw Error("the ROI " + Cite(text) +
                  " is not whole, box:X,Y,W,H or circle:X,Y,R, and no mask file has that name.");
    }
    return roi;
  }
  const bool box = word == "box";
  roi.kind = box ? Roi::Kind::Box : Roi::Kind::Circle;
  roi.numbers = ParseCoordinates(text.substr(colon + 1));
  if (roi.numbers.size() != (box ? 4 : 3) || roi.numbers[2] <= 0 || roi.numbers.back() <= 0)
  {
    throw Error("the ROI " + Cite(text) + " is malformed. Write " +
                (box ? "box:X,Y,W,H in pixels, with W and H" : "circle:X,Y,R in pixels, with R") +
                " above 0; in a CSV, put it in double quotes.");
  }
  return roi;
}

RunLengthMask
RoiShape(const Roi & roi, const Mammogram & mammogram, std::string * notes)
{
  const Image & image = *mammogram.image;
  const int     width = image.GetBufferedRegion().GetSize(0);
  const int     height = image.GetBufferedRegion().GetSize(1);
  const auto &  n = roi.numbers;
  RunLengthMask shape;
  switch (roi.kind)
  {
    case Roi::Kind::Whole:
      return Filled({ 0, 0, width, height });
    case Roi::Kind::Box:
      shape = Filled({ FirstPixelFrom(n[0], width),
                       FirstPixelFrom(n[1], height),
                       FirstPixelFrom(n[0] + n[2], width),
                       FirstPixelFrom(n[1] + n[3], height) });
      break;
    case Roi::Kind::Circle:
      shape = DiscWithin(n[0], n[1], n[2], width, height);
      break;
    case Roi::Kind::MaskFile:
      const PlacedMask mask = ReadMask(roi.file, mammogram);
      shape = mask.Region();
      if (notes != nullptr)
      {
        AddSentence(*notes, mask.note);
      }
      if (shape.empty())
      {
        throw Error(roi.file.string() + ": the ROI is empty. Mark the finding with pixels that are not zero.");
      }
  }
  if (shape.empty())
  {
    throw Error("the ROI " + Cite(roi.text) + " holds no pixel of the " + std::to_string(width) + " x " +
                std::to_string(height) + " image. X is the column and Y the row, in pixels from the top left.");
  }
  return shape;
}

RunLengthMask
RoiShape(const Roi & roi, const Image & image)
{
  return RoiShape(roi, AsMammogram(image));
}

Mask::Pointer
RoiMask(const Roi & roi, const Image & image)
{
  return MaskOf(RoiShape(roi, image), image);
}
} // namespace microcalc
