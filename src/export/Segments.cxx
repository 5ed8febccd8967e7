#include "export/Segments.h"

#include "results/Findings.h"
#include "microcalc/detail/MaskAlgebra.h"

namespace microcalc
{
std::vector<FindingSegment>
SegmentsOf(const Analysis & analysis, std::size_t most)
{
  std::vector<FindingSegment> segments(std::min(analysis.findings.size(), most));
  for (std::size_t index = 0; index < analysis.findings.size(); ++index)
  {
    FindingSegment & segment = segments[std::min(index, most - 1)];
    segment.name = "Cluster " + (index < most ? std::to_string(index + 1) : std::to_string(most) + " and later");
    const RunLengthMask pixels = PixelsOf(analysis.findings[index]);
    segment.pixels.insert(segment.pixels.end(), pixels.begin(), pixels.end());
    segment.pixels = Normalized(std::move(segment.pixels));
  }
  return segments;
}
} // namespace microcalc
