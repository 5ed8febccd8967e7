#include "results/Views.h"

#include "microcalc/detail/MaskAlgebra.h"
#include "microcalc/Table.h"
#include "support/Fingerprint.h"
#include "support/Text.h"

#include <array>
#include <cmath>

namespace microcalc
{
namespace
{
/** A lesion is about as far from the nipple in both views. This allows for compression, and for a misplaced nipple. */
constexpr double DepthToleranceMm = 30;

/** The only case of a view, if it has just one finding to speak of and the manifest names no lesion for it. */
const Case *
SoleFinding(const std::vector<const Case *> & breast, const std::string & view)
{
  const auto shows = [&](const Case * item) {
    return FoldName(item->row.view) == view && item->kind != ImageKind::Biopsy;
  };
  if (std::count_if(breast.begin(), breast.end(), shows) != 1)
  {
    return nullptr;
  }
  const Case * item = *std::find_if(breast.begin(), breast.end(), shows);
  if (!item->summary || item->IsMarked())
  {
    return item->summary && item->row.lesion.empty() && item->summary->findings.size() == 1 ? item : nullptr;
  }
  const auto & findings = item->summary->findings;
  const auto   confident = [](const FindingSummary & finding) { return finding.confidence >= DefaultMinConfidence; };
  return std::count_if(findings.begin(), findings.end(), confident) == 1 ? item : nullptr;
}

bool
DepthsAgree(const Case & a, const Case & b)
{
  const auto first = a.summary->findings.front().depthMm;
  const auto second = b.summary->findings.front().depthMm;
  return !first || !second || std::abs(*first - *second) <= DepthToleranceMm;
}
} // namespace

std::optional<Point>
FrontOfBreast(const RunLengthMask & breast, const Box & image, Spacing spacing)
{
  const Box  box = BoundingBox(breast);
  const int  nearEdge = static_cast<int>(5 / spacing.x);
  const bool atLeft = box.left <= image.left + nearEdge;
  if (breast.empty() || atLeft == (box.right >= image.right - nearEdge))
  {
    return std::nullopt;
  }
  const int tip = static_cast<int>(std::ceil(1 / spacing.x));
  const int left = atLeft ? box.right - tip : box.left;
  return Centroid(Clipped(breast, { left, box.top, left + tip, box.bottom }));
}

std::vector<std::vector<const Case *>>
GroupByBreast(const std::vector<Case> & cases)
{
  std::vector<std::vector<const Case *>> breasts;
  std::map<std::string, std::size_t>     places;
  for (const Case & item : cases)
  {
    if (item.status == Status::Ok || (item.status == Status::Failed && !item.row.side.empty()))
    {
      const std::string key = Digest(JoinWords(BreastOf(item.row), { "\0", 1 }));
      const std::size_t place = places.emplace(key, places.size()).first->second;
      breasts.resize(places.size());
      breasts[place].push_back(&item);
    }
  }
  return breasts;
}

Lesions::Lesions(const std::vector<Case> & cases)
{
  std::map<std::array<std::string_view, 4>, std::vector<FindingInView>> named;
  for (const Case & item : cases)
  {
    // Only a marked finding is known to be the manifest's lesion.
    if (item.summary && item.IsMarked() && !item.row.lesion.empty() && item.summary->findings.size() == 1)
    {
      const ManifestRow & row = item.row;
      named[{ row.patient, row.study, row.side, row.lesion }].emplace_back(&item, 0);
    }
  }
  for (auto & [name, inViews] : named)
  {
    Join(std::move(inViews));
  }
  for (const auto & breast : GroupByBreast(cases))
  {
    const Case * above = SoleFinding(breast, "cc");
    const Case * oblique = SoleFinding(breast, "mlo");
    if (above != nullptr && oblique != nullptr && !above->row.study.empty() && DepthsAgree(*above, *oblique))
    {
      Join({ { above, 0 }, { oblique, 0 } });
    }
  }
}

void
Lesions::Join(std::vector<FindingInView> inViews)
{
  const auto lesion = std::make_shared<const std::vector<FindingInView>>(std::move(inViews));
  for (const FindingInView & inView : *lesion)
  {
    m_Lesions[inView] = lesion;
  }
}

std::optional<double>
Lesions::Malignancy(const Case & item, std::size_t finding) const
{
  const auto found = m_Lesions.find({ &item, finding });
  if (found == m_Lesions.end() || !item.summary->findings[finding].malignancy)
  {
    return item.summary->findings[finding].malignancy;
  }
  double sum = 0;
  int    count = 0;
  for (const auto & [view, index] : *found->second)
  {
    const auto score = view->summary->findings[index].malignancy;
    sum += score.value_or(0);
    count += score ? 1 : 0;
  }
  return count == 0 ? std::nullopt : std::optional(sum / count);
}

std::vector<std::string>
Lesions::OtherViews(const Case & item, std::size_t finding) const
{
  std::vector<std::string> names;
  if (const auto found = m_Lesions.find({ &item, finding }); found != m_Lesions.end())
  {
    for (const FindingInView & inView : *found->second)
    {
      if (inView.first != &item)
      {
        names.push_back(inView.first->name);
      }
    }
  }
  return names;
}
} // namespace microcalc
