#include "features/Appearance.h"

#include "microcalc/detail/MaskAlgebra.h"
#include "segmentation/SpotNetwork.h"
#include "segmentation/Surroundings.h"

namespace microcalc
{
namespace
{
Form
FormOf(const ShapeStatistics & figure, double solidity, double height, double hollow, double vascular)
{
  const double diameter = 2 * std::sqrt(figure.area / Pi);
  const double elongation = figure.ellipse.Elongation();
  if (diameter > 0.8 && hollow > 0.15 && elongation < 2)
  {
    return Form::Lucent;
  }
  if (figure.ellipse.minor > 1)
  {
    return Form::Coarse;
  }
  if (vascular > 0.5)
  {
    return Form::Vascular;
  }
  if (figure.ellipse.major > 0.9 && (elongation > 2.2 || solidity < 0.65))
  {
    return Form::Linear;
  }
  if (height < 14)
  {
    return Form::Amorphous;
  }
  return elongation > 1.35 ? Form::Pleomorphic : diameter < 0.5 ? Form::Punctate : Form::Round;
}

void
AddRings(const float * patch, double weight, std::array<Ring, Appearance::Rings> & rings)
{
  std::array<std::array<double, 3>, Appearance::Rings> moments{};
  for (int cell = 0; cell < SpotPatchSide * SpotPatchSide; ++cell)
  {
    const int x = cell % SpotPatchSide - SpotPatchSide / 2;
    const int y = cell / SpotPatchSide - SpotPatchSide / 2;
    if (const auto ring = std::lround(std::sqrt(x * x + y * y)); ring < Appearance::Rings)
    {
      moments[ring] = { moments[ring][0] + 1,
                        moments[ring][1] + patch[cell],
                        moments[ring][2] + patch[cell] * patch[cell] };
    }
  }
  for (int ring = 0; ring < Appearance::Rings; ++ring)
  {
    const auto [count, sum, squares] = moments[ring];
    rings[ring].level += weight * sum / count;
    rings[ring].unevenness += weight * std::sqrt(std::max(0.0, squares / count - sum * sum / (count * count)));
  }
}
} // namespace

Appearance::Appearance(const Window & window, const Measurements & measured)
{
  const ScaleSpace &        space = window.space;
  const Spacing             spacing = window.spacing;
  const std::vector<double> vascular = SumPeaks(window, measured.objects.size());
  for (std::size_t index = 0; index < measured.objects.size(); ++index)
  {
    const ShapeStatistics & figure = measured.figures[index];
    const RunLengthMask     object = Shifted(measured.objects[index], -window.box.left, -window.box.top);
    const Point centre{ figure.centre.x - window.box.left * spacing.x, figure.centre.y - window.box.top * spacing.y };
    const Surroundings tissue(space.Detail(), centre, 0.6 + 0.6 * figure.ellipse.major);
    const double       top =
      std::max(statistics::Quantile(tissue.Heights(object, spacing), 0.9), 0.1 * space.Noise(0, centre));
    heights.push_back(top / space.Noise(0, centre));
    saliences.push_back(top / space.Noise(2, centre));
    opacities.push_back(heights.back() / figure.ellipse.minor);
    sharpnesses.push_back(EdgeRise(space.Detail(), object, spacing) / top);
    hollows.push_back(std::clamp(1 - tissue.Height(centre) / top, 0.0, 1.0));
    lengths.push_back(figure.ellipse.major);
    widths.push_back(figure.ellipse.minor);
    forms.push_back(FormOf(figure, measured.solidities[index], heights.back(), hollows.back(), vascular[index]));
  }
}

std::vector<double>
Appearance::SumPeaks(const Window & window, std::size_t calcifications)
{
  const Layer &         layer = window.space.Smoothed(1);
  const RunLengthMask & core = window.cores[1];
  const RunLengthMask   beyond = window.Cells(1, CoreMm, VicinityMm);
  coreMm2 = static_cast<double>(Area(core)) * layer.pitch * layer.pitch;
  beyondMm2 = static_cast<double>(Area(beyond)) * layer.pitch * layer.pitch;

  std::vector<Peak>           peaks;
  std::vector<SpotDescriptor> descriptors;
  for (const Peak & peak : window.space.Peaks(LeastPeakStrength, Threads(1)))
  {
    if (Contains(core, layer.Index(peak.position)) || Contains(beyond, layer.Index(peak.position)))
    {
      peaks.push_back(peak);
      descriptors.push_back(DescribeSpot(window.space, window.image, window.spacing, peak));
    }
  }
  const std::vector<SpotLogits> logits = ClassifySpots(descriptors);

  const Labelling     labelling = Label(window.shape);
  std::vector<double> vascular(calcifications);
  for (std::size_t index = 0; index < peaks.size(); ++index)
  {
    const Peak &       peak = peaks[index];
    const SpotLogits & own = logits[index];
    const bool         inner = Contains(core, layer.Index(peak.position));
    const double       calcium = statistics::Logistic(own.calciumLogit);
    const double       inArtery = statistics::Logistic(own.vascularLogit);
    (inner ? inCore : beyondCore) += calcium;
    (inner ? vascularInCore : vascularBeyondCore) += calcium * inArtery;
    if (!inner)
    {
      continue;
    }
    faintInCore += 4 * calcium * (1 - calcium);
    byScale[peak.scale] += calcium;
    for (int scale = 0; scale < ScaleSpace::Scales; ++scale)
    {
      AddRings(&descriptors[index][scale * SpotPatchSide * SpotPatchSide], calcium, rings[scale]);
    }
    const Point pixel{ peak.position.x / window.spacing.x, peak.position.y / window.spacing.y };
    if (const Run * run = RunAt(window.shape, std::lround(pixel.x), std::lround(pixel.y)))
    {
      double & likelihood = vascular[labelling.objectOfRun[run - window.shape.data()]];
      likelihood = std::max(likelihood, inArtery);
    }
  }
  return vascular;
}
} // namespace microcalc
