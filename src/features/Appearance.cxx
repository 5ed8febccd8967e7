#include "features/Appearance.h"

#include "features/Surroundings.h"
#include "microcalc/detail/MaskAlgebra.h"

namespace microcalc
{
namespace
{
Form
FormOf(const ShapeStatistics & figure, double solidity, double height, double hollow)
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

/** Adds the rings around a position, less the plane through the tissue there. Contrast is compressed beyond the noise.
 */
void
AddRings(const Layer & layer, Point centre, double noise, double weight, std::array<Ring, Appearance::Rings> & rings)
{
  const Surroundings tissue(layer, centre, Appearance::Rings * layer.pitch);
  for (int ring = 0; ring < Appearance::Rings; ++ring)
  {
    std::vector<double> values(16);
    for (std::size_t step = 0; step < values.size(); ++step)
    {
      const double angle = Pi * static_cast<double>(step) / 8;
      const double radius = ring * layer.pitch;
      const double height =
        tissue.Height({ centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle) }) / noise;
      values[step] = height / std::sqrt(1 + 0.15 * std::abs(height));
    }
    rings[ring].level += weight * statistics::Mean(values);
    rings[ring].unevenness += weight * statistics::Deviation(values);
  }
}
} // namespace

Appearance::Appearance(const Window & window, const Measurements & measured)
{
  const ScaleSpace & space = window.space;
  const Spacing      spacing = window.spacing;
  SumPeaks(window);
  std::for_each(rings.begin(), rings.end(), [](auto & scale) { scale.fill({ 0, 0 }); });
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
    forms.push_back(FormOf(figure, measured.solidities[index], heights.back(), hollows.back()));
    for (int scale = 0; scale < ScaleSpace::Scales; ++scale)
    {
      const double weight = 1 / static_cast<double>(measured.objects.size());
      AddRings(
        scale == 0 ? space.Detail() : space.Smoothed(scale), centre, space.Noise(scale, centre), weight, rings[scale]);
    }
  }
}

void
Appearance::SumPeaks(const Window & window)
{
  const Layer &         layer = window.space.Smoothed(1);
  const RunLengthMask & core = window.cores[1];
  const RunLengthMask   beyond = window.Cells(1, CoreMm, VicinityMm);
  coreMm2 = static_cast<double>(Area(core)) * layer.pitch * layer.pitch;
  beyondMm2 = static_cast<double>(Area(beyond)) * layer.pitch * layer.pitch;

  for (const Peak & peak : window.space.Peaks(2, Threads(1)))
  {
    const double weight = statistics::Logistic(2.5 * (peak.strength - 3));
    if (Contains(core, layer.Index(peak.position)))
    {
      inCore += weight;
      faintInCore += 4 * weight * (1 - weight);
      byScale[peak.scale] += weight;
    }
    beyondCore += Contains(beyond, layer.Index(peak.position)) ? weight : 0;
  }
}
} // namespace microcalc
