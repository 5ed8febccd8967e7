#include "segmentation/Calibration.h"

#include "kernels/PointGrid.h"
#include "kernels/Statistics.h"
#include "microcalc/detail/MaskAlgebra.h"

namespace microcalc
{
namespace
{
constexpr double NearMm = 2;
constexpr double AroundMm = 6;

constexpr CalibrationInputs CalibrationWeights = {
#include "../../models/calibration.inc"
};
} // namespace

std::vector<CalibrationInputs>
DescribeObjects(const std::vector<MapObject> & objects)
{
  std::vector<Point>  positions;
  std::vector<double> shares;
  for (const MapObject & object : objects)
  {
    const Point centre = Centroid(object.cells);
    positions.push_back({ centre.x * CalciumMap::PitchMm, centre.y * CalciumMap::PitchMm });
    shares.push_back(statistics::Logistic(object.peak));
  }
  const PointGrid                grid(positions, { 2.5 * AroundMm, 2.5 * AroundMm });
  std::vector<CalibrationInputs> inputs;
  for (std::size_t index = 0; index < objects.size(); ++index)
  {
    double near = 0;
    double around = 0;
    grid.ForEachNear(positions[index], [&](std::size_t other) {
      if (const double distance = Distance(positions[index], positions[other]);
          other != index && distance < 2.5 * AroundMm)
      {
        // The calcifications of a cluster are alike, so a far plainer neighbour says nothing for a faint object.
        const double alike = statistics::Logistic(objects[index].peak - std::min(objects[other].peak, 4.0F) + 2.5);
        near += alike * shares[other] * std::exp(-0.5 * std::pow(distance / NearMm, 2));
        // Over so wide an area, faint objects would add up by chance.
        around += alike * std::pow(shares[other], 4) * std::exp(-0.5 * std::pow(distance / AroundMm, 2));
      }
    });
    const auto cells = static_cast<double>(Area(objects[index].cells));
    // A few neighbours make a cluster, and more say little more.
    inputs.push_back({ 1,
                       objects[index].peak,
                       std::max(0.0F, objects[index].peak - 1),
                       std::log(cells),
                       near / (1 + near),
                       around / (1 + around) });
  }
  return inputs;
}

double
CalibratedProbability(const CalibrationInputs & inputs)
{
  return statistics::Logistic(std::inner_product(inputs.begin(), inputs.end(), CalibrationWeights.begin(), 0.0));
}
} // namespace microcalc
