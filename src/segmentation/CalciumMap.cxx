#include "segmentation/CalciumMap.h"

#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/detail/Stages.h"
#include "segmentation/LocalContrast.h"

#include <cmath>

namespace microcalc
{
namespace
{
constexpr int BlockSide = LabelledBlock::Side;

/** Which way the contrast lies from the middle, by rows that a mirror maps onto each other. */
Point
FirstMoment(Pixels contrast)
{
  Point moment;
  for (int row = 0; 2 * row < contrast.height; row += 16)
  {
    for (const int y : { row, contrast.height - 1 - row })
    {
      for (int x = 0; x < contrast.width; ++x)
      {
        const double size = std::abs(contrast.Row(y)[x]);
        moment = { moment.x + size * (2 * x + 1 - contrast.width), moment.y + size * (2 * y + 1 - contrast.height) };
      }
    }
  }
  return moment;
}
} // namespace

CalciumMap::CalciumMap(Pixels image, Spacing spacing, const RunLengthMask & region, const Threads & threads)
  : m_Image(image.Bounds())
{
  // With a margin, so that calcium at the region's edge is seen against its tissue.
  const Box    box = Widened(BoundingBox(region), 2, spacing, m_Image);
  NetworkInput input =
    LocalContrast(image.Crop(box), spacing, Shifted(region, -box.left, -box.top), threads.Part(0, 0.2));
  const Layer & contrast = input.contrast;
  m_Width = contrast.values.width;
  m_Height = contrast.values.height;
  const Point moment = FirstMoment(contrast.values);
  const Point origin = contrast.Position(moment.x < 0 ? m_Width - 1 : 0, moment.y < 0 ? m_Height - 1 : 0);
  m_Origin = { box.left + origin.x / spacing.x, box.top + origin.y / spacing.y };
  m_Step = { (moment.x < 0 ? -PitchMm : PitchMm) / spacing.x, (moment.y < 0 ? -PitchMm : PitchMm) / spacing.y };
  m_Blocks = RunNetwork(std::move(input), PixelSizeInput(spacing), moment.x < 0, moment.y < 0, threads.Part(0.2, 1));

  const int columns = m_Width / BlockSide + 1;
  m_BlockOfPlace.assign(static_cast<std::size_t>(columns) * (m_Height / BlockSide + 1), -1);
  for (std::size_t index = 0; index < m_Blocks.size(); ++index)
  {
    m_BlockOfPlace[m_Blocks[index].top / BlockSide * columns + m_Blocks[index].left / BlockSide] =
      static_cast<int>(index);
  }
}

const LabelledBlock *
CalciumMap::BlockAt(int x, int y) const
{
  const int index = m_BlockOfPlace[y / BlockSide * (m_Width / BlockSide + 1) + x / BlockSide];
  return index < 0 ? nullptr : &m_Blocks[index];
}

RunLengthMask
CalciumMap::Above(float level) const
{
  RunLengthMask cells;
  for (const LabelledBlock & block : m_Blocks)
  {
    for (int y = 0; y < BlockSide; ++y)
    {
      const float * const row = block.calcium[y];
      const auto          reaches = [level](float logit) { return logit >= level; };
      for (const float * begin = row; (begin = std::find_if(begin, row + BlockSide, reaches)) != row + BlockSide;)
      {
        const float * end = std::find_if_not(begin, row + BlockSide, reaches);
        cells.push_back(
          { block.top + y, block.left + static_cast<int>(begin - row), block.left + static_cast<int>(end - row) });
        begin = end;
      }
    }
  }
  return Clipped(Normalized(std::move(cells)), { 0, 0, m_Width, m_Height });
}

float
CalciumMap::Logit(int x, int y) const
{
  x = std::clamp(x, 0, m_Width - 1);
  y = std::clamp(y, 0, m_Height - 1);
  const LabelledBlock * block = BlockAt(x, y);
  return block != nullptr ? block->calcium[y % BlockSide][x % BlockSide] : EmptyLogit;
}

float
CalciumMap::LogitAtPixel(int x, int y) const
{
  const Point at = CellOf({ 1.0 * x, 1.0 * y });
  const int   left = static_cast<int>(std::floor(at.x));
  const int   top = static_cast<int>(std::floor(at.y));
  const auto  along = [&](int row) {
    return Logit(left, row) + (at.x - left) * (Logit(left + 1, row) - Logit(left, row));
  };
  return static_cast<float>(along(top) + (at.y - top) * (along(top + 1) - along(top)));
}

const LabelledBlock::KindLogits &
CalciumMap::Kinds(int x, int y) const
{
  return BlockAt(x, y)->kinds[y % BlockSide / 2][x % BlockSide / 2];
}

Box
CalciumMap::PixelsNear(const Box & cells) const
{
  const auto [left, right] =
    std::minmax({ m_Origin.x + (cells.left - 1) * m_Step.x, m_Origin.x + cells.right * m_Step.x });
  const auto [top, bottom] =
    std::minmax({ m_Origin.y + (cells.top - 1) * m_Step.y, m_Origin.y + cells.bottom * m_Step.y });
  return { std::max(0, static_cast<int>(std::floor(left))),
           std::max(0, static_cast<int>(std::floor(top))),
           std::min(m_Image.right, static_cast<int>(std::ceil(right)) + 1),
           std::min(m_Image.bottom, static_cast<int>(std::ceil(bottom)) + 1) };
}

void
CalciumProbabilities(Pixels                image,
                     Spacing               spacing,
                     const RunLengthMask & region,
                     View<float>           output,
                     const Threads &       threads)
{
  for (int y = 0; y < output.height; ++y)
  {
    std::fill_n(output.Row(y), output.width, 0.0F);
  }
  if (region.empty())
  {
    return;
  }
  const CalciumMap map(image, spacing, region, threads);
  RunLengthMask    near;
  for (const LabelledBlock & block : map.Blocks())
  {
    const RunLengthMask pixels =
      Filled(map.PixelsNear({ block.left, block.top, block.left + BlockSide, block.top + BlockSide }));
    near.insert(near.end(), pixels.begin(), pixels.end());
  }
  for (const Run & run : Intersection(Normalized(std::move(near)), region))
  {
    for (int x = run.begin; x < run.end; ++x)
    {
      // What is left out would only make the file large.
      const float logit = map.LogitAtPixel(x, run.y);
      output.Row(run.y)[x] = logit > -7 ? 1 / (1 + std::exp(-logit)) : 0;
    }
  }
}
} // namespace microcalc
