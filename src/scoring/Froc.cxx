#include "scoring/Froc.h"

#include "learning/Bootstrap.h"
#include "microcalc/detail/MaskAlgebra.h"

#include <cmath>
#include <set>

namespace microcalc
{
namespace
{
/** The clusters that find a lesion. */
std::vector<const Finding *>
ClustersFinding(const RunLengthMask & lesion, const CaseResult & result, HitRule rule)
{
  const Spacing       spacing = result.spacing;
  const RunLengthMask widened = Dilated(lesion, 1 / spacing.x, 1 / spacing.y);
  const Box           box = BoundingBox(lesion);
  const double        diameterMm = std::max(box.Width() * spacing.x, box.Height() * spacing.y);

  std::vector<const Finding *> found;
  for (const Finding & finding : result.analysis.findings)
  {
    const auto inside = std::ranges::count_if(finding.calcifications,
                                              [&](const Calcification & one) { return Contains(widened, one.centre); });
    // Without this limit, one cluster over the whole breast would find everything.
    const double diagonalMm =
      std::hypot((finding.xMax - finding.xMin + 1) * spacing.x, (finding.yMax - finding.yMin + 1) * spacing.y);
    // Another tool's centre is kept apart from its box, whose corners are rounded.
    const Point centre = finding.calcifications.empty()
                           ? finding.centre
                           : Point{ (finding.xMin + finding.xMax) / 2.0, (finding.yMin + finding.yMax) / 2.0 };
    if (rule == HitRule::Centre ? Contains(widened, centre) : inside >= 2 && diagonalMm < 3 * diameterMm + 20)
    {
      found.push_back(&finding);
    }
  }
  return found;
}

/** Adds an image's lesions, and returns the clusters that find one. The lesions of a failed case are missed. */
std::set<const Finding *>
AddLesions(const ImageWithTruth & image, HitRule rule, std::vector<Mark> & marks)
{
  std::set<const Finding *> useful;
  for (const ManifestRow & row : image.truth)
  {
    if (!IsLocated(row) || image.cases.empty())
    {
      continue;
    }
    Mark & mark = marks.emplace_back(Mark{ &image, &row, nullptr, {} });
    if (const SavedCase * searched = image.Searched())
    {
      mark.outline = LesionShape(row, searched->result);
      for (const Finding * finding : ClustersFinding(mark.outline, searched->result, rule))
      {
        useful.insert(finding);
        mark.finding = finding->confidence > mark.Confidence() ? finding : mark.finding;
      }
    }
  }
  return useful;
}
} // namespace

Froc::Froc(const std::vector<ImageWithTruth> & images, HitRule rule)
{
  const auto isNormal = [](const ImageWithTruth & image) {
    return image.Searched() != nullptr && image.Label() == "normal";
  };
  m_OnNormals = std::ranges::any_of(images, isNormal);
  for (const ImageWithTruth & image : images)
  {
    const std::set<const Finding *> useful = AddLesions(image, rule, m_Marks);
    const bool                      allLocated = std::ranges::all_of(image.truth, IsLocated);
    if (m_OnNormals ? isNormal(image) : (image.Searched() != nullptr && allLocated))
    {
      m_Counted.push_back(&image);
      for (const Finding & finding : image.Searched()->result.analysis.findings)
      {
        if (!useful.contains(&finding))
        {
          m_Marks.push_back({ &image, nullptr, &finding, {} });
        }
      }
    }
  }
  std::ranges::stable_sort(m_Marks, [](const Mark & a, const Mark & b) { return a.Confidence() > b.Confidence(); });
}

Froc
Froc::Subgroup(const std::string & column, const std::string & value) const
{
  const auto counts = [&](const ImageWithTruth * image) {
    return std::ranges::any_of(image->truth, [&](const ManifestRow & row) {
      const std::string cell = image->Cell(row, column).value_or("");
      return cell == value || (cell.empty() && m_OnNormals);
    });
  };
  Froc part({}, HitRule::Centre);
  part.m_OnNormals = m_OnNormals;
  std::copy_if(m_Counted.begin(), m_Counted.end(), std::back_inserter(part.m_Counted), counts);
  std::copy_if(m_Marks.begin(), m_Marks.end(), std::back_inserter(part.m_Marks), [&](const Mark & mark) {
    return mark.lesion == nullptr ? counts(mark.image) : mark.image->Cell(*mark.lesion, column) == value;
  });
  return part;
}

std::size_t
Froc::LesionCount() const
{
  return std::ranges::count_if(m_Marks, [](const Mark & mark) { return mark.lesion != nullptr; });
}

std::vector<FrocPoint>
Froc::WeightedCurve(const std::function<double(std::size_t)> & weightOfPatient) const
{
  std::vector<FrocPoint> curve(1);
  curve.front().confidence = INFINITY;
  double lesions = 0;
  for (const Mark & mark : m_Marks)
  {
    const double weight = weightOfPatient(mark.image->patient);
    lesions += mark.lesion != nullptr ? weight : 0;
    if (mark.finding != nullptr)
    {
      if (mark.Confidence() != curve.back().confidence)
      {
        curve.push_back(curve.back());
        curve.back().confidence = mark.Confidence();
      }
      (mark.lesion != nullptr ? curve.back().lesionsFound : curve.back().falseClusters) += weight;
    }
  }
  double images = 0;
  for (const ImageWithTruth * image : m_Counted)
  {
    images += weightOfPatient(image->patient);
  }
  for (FrocPoint & point : curve)
  {
    point.sensitivity = point.lesionsFound / lesions;
    point.falsePerImage = point.falseClusters / images;
  }
  return curve;
}

std::vector<FrocPoint>
Froc::Curve() const
{
  return WeightedCurve([](std::size_t) { return 1.0; });
}

Indices
Froc::Patients() const
{
  Indices patients;
  for (const Mark & mark : m_Marks)
  {
    patients.push_back(mark.image->patient);
  }
  for (const ImageWithTruth * image : m_Counted)
  {
    patients.push_back(image->patient);
  }
  return patients;
}

Values
Froc::SensitivitiesWithin(const Values & rates, const Values & weights) const
{
  const auto curve = WeightedCurve([&](std::size_t patient) { return weights[patient]; });
  Values     sensitivities;
  for (const double rate : rates)
  {
    const FrocPoint & point = PointWithin(curve, rate);
    sensitivities.push_back(std::isnan(point.falsePerImage) ? NAN : point.sensitivity);
  }
  return sensitivities;
}

std::vector<Estimate>
Froc::SensitivitiesWithin(const Values & rates) const
{
  return BootstrapOverPatients(Patients(), [&](const Values & weights) { return SensitivitiesWithin(rates, weights); });
}

const FrocPoint &
PointWithin(const std::vector<FrocPoint> & curve, double rate)
{
  return *std::prev(std::partition_point(
    curve.begin() + 1, curve.end(), [&](const FrocPoint & point) { return point.falsePerImage <= rate; }));
}

const FrocPoint &
PointFrom(const std::vector<FrocPoint> & curve, double confidence)
{
  return *std::prev(std::partition_point(
    curve.begin() + 1, curve.end(), [&](const FrocPoint & point) { return point.confidence >= confidence; }));
}
} // namespace microcalc
