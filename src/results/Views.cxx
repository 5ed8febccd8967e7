#include "results/Views.h"

#include "kernels/Statistics.h"
#include "microcalc/Table.h"
#include "results/Pairing.h"
#include "support/Fingerprint.h"
#include "support/Text.h"

#include <map>

namespace microcalc
{
namespace
{
/** More images of one view than this are no single examination. */
constexpr std::size_t MostImagesOfAView = 6;
/** The most confident of an image. */
constexpr std::size_t MostPairedFindings = 50;

/** Those that the study's other views bear on. The choice does not depend on which of them are reported. */
std::vector<std::size_t>
CountedFindings(const Case & item)
{
  const CaseSummary &      summary = *item.summary;
  std::vector<std::size_t> counted;
  for (std::size_t index = 0; index < summary.findings.size() + summary.candidates.size(); ++index)
  {
    const FindingSummary & one = summary.At(index);
    if (item.IsMarked() || one.confidence >= LeastPairedConfidence ||
        (one.malignancy && one.confidence * *one.malignancy == summary.suspicion))
    {
      counted.push_back(index);
    }
  }
  return counted;
}

/** One image, searched or marked. Each of its marks is a case. */
struct ImageFindings
{
  std::vector<std::pair<const Case *, std::size_t>> places;
  std::vector<FindingSummary>                       findings;
};

/** By whether they are marked, and their path. */
std::map<std::pair<bool, std::string>, ImageFindings>
ImagesOfView(const std::vector<const Case *> & breast, const std::string & view)
{
  std::map<std::pair<bool, std::string>, ImageFindings> images;
  for (const Case * item : breast)
  {
    if (item->summary && FoldName(item->row.view) == view && item->kind != ImageKind::Biopsy &&
        !item->row.study.empty() && !(item->IsMarked() && !item->row.lesion.empty()))
    {
      ImageFindings & image = images[{ item->IsMarked(), item->row.ImagePath().string() }];
      for (const std::size_t index : CountedFindings(*item))
      {
        if (image.places.size() < MostPairedFindings)
        {
          image.places.emplace_back(item, index);
          image.findings.push_back(item->summary->At(index));
          image.findings.back().confidence = item->IsMarked() ? 1 : image.findings.back().confidence;
        }
      }
    }
  }
  return images.size() > MostImagesOfAView ? decltype(images)() : images;
}

/** Over the views that show the whole breast. */
std::optional<double>
MeanCalcificationCount(const std::vector<const Case *> & breast)
{
  std::vector<double> counts;
  for (const Case * item : breast)
  {
    if (item->summary && item->summary->burden && item->summary->showsOutline)
    {
      counts.push_back(item->summary->burden->calcificationCount);
    }
  }
  return counts.empty() ? std::nullopt : std::optional(statistics::Mean(counts));
}
} // namespace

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

std::vector<const Case *>
CountedViews(const std::vector<const Case *> & breast)
{
  std::vector<const Case *> counted;
  std::copy_if(breast.begin(), breast.end(), std::back_inserter(counted), [&](const Case * item) {
    return item->kind != ImageKind::Synthetic || std::ranges::none_of(breast, [&](const Case * other) {
             return other->summary && other->kind == ImageKind::Plain && other->row.view == item->row.view &&
                    !item->row.view.empty() && other->IsMarked() == item->IsMarked();
           });
  });
  return counted;
}

Studies::Studies(const std::vector<Case> & cases)
  : m_First(cases.data())
  , m_Results(cases.size())
{
  for (const Case & item : cases)
  {
    if (const auto & summary = item.summary)
    {
      ResultOf(item).findings.resize(summary->findings.size() + summary->candidates.size());
    }
  }
  JoinNamedLesions(cases);
  auto breasts = GroupByBreast(cases);
  for (auto & breast : breasts)
  {
    breast = CountedViews(breast);
    std::for_each(breast.begin(), breast.end(), [&](const Case * item) { ResultOf(*item).countsForBreast = true; });
    PairViews(breast);
  }
  CompareBreasts(breasts);
  for (const Case & item : cases)
  {
    if (item.summary)
    {
      Conclude(item);
    }
  }
}

void
Studies::JoinNamedLesions(const std::vector<Case> & cases)
{
  std::map<std::array<std::string_view, 4>, std::vector<const Case *>> named;
  for (const Case & item : cases)
  {
    // Only a marked finding is known to be the manifest's lesion.
    if (item.summary && item.IsMarked() && !item.row.lesion.empty() && item.summary->findings.size() == 1)
    {
      auto & earlier = named[{ item.row.patient, item.row.study, item.row.side, item.row.lesion }];
      for (const Case * other : earlier)
      {
        Join({ other, 0 }, { &item, 0 });
      }
      earlier.push_back(&item);
    }
  }
}

void
Studies::PairViews(const std::vector<const Case *> & breast)
{
  const auto obliques = ImagesOfView(breast, "mlo");
  for (const auto & [ccKey, cc] : ImagesOfView(breast, "cc"))
  {
    for (const auto & [mloKey, mlo] : obliques)
    {
      const Pairing pairing = PairFindings(cc.findings, mlo.findings);
      for (std::size_t a = 0; a < cc.places.size(); ++a)
      {
        const auto & row = pairing.probabilities[a];
        if (const auto best = std::ranges::max_element(row); best != row.end() && *best > 0.5)
        {
          Join(cc.places[a], mlo.places[best - row.begin()]);
        }
      }
      // A marked image shows only its marks, so what it lacks is no evidence.
      for (std::size_t view = 0; view < 2 && !ccKey.first && !mloKey.first; ++view)
      {
        const auto & places = (view == 0 ? cc : mlo).places;
        for (std::size_t index = 0; index < places.size(); ++index)
        {
          double & confidence = ResultOf(*places[index].first).findings[places[index].second].confidence;
          confidence = std::max(confidence, pairing.confidences[view][index]);
        }
      }
    }
  }
}

void
Studies::Join(const FindingInView & one, const FindingInView & other)
{
  const auto locationIn = [&](const char * view) {
    const auto & [item, index] = FoldName(one.first->row.view) == view ? one : other;
    return FoldName(item->row.view) == view ? item->summary->At(index).location : std::nullopt;
  };
  const auto inCc = locationIn("cc");
  const auto inMlo = locationIn("mlo");
  for (const auto & [own, partner] : { std::pair(one, other), std::pair(other, one) })
  {
    FindingInStudy & finding = ResultOf(*own.first).findings[own.second];
    finding.others.push_back(partner);
    finding.quadrant = inCc && inMlo ? QuadrantOf(*inCc, *inMlo) : finding.quadrant;
  }
}

void
Studies::CompareBreasts(const std::vector<std::vector<const Case *>> & breasts)
{
  std::map<std::array<std::string_view, 3>, std::optional<double>> counts;
  for (const auto & breast : breasts)
  {
    if (const ManifestRow & row = breast.front()->row; !row.study.empty() && IsOneOf(row.side, { "L", "R" }))
    {
      counts[{ row.patient, row.study, row.side }] = MeanCalcificationCount(breast);
    }
  }
  for (const auto & breast : breasts)
  {
    const ManifestRow & row = breast.front()->row;
    const auto          own = counts[{ row.patient, row.study, row.side }];
    const auto          other = counts[{ row.patient, row.study, row.side == "L" ? "R" : "L" }];
    for (const Case * item : own && other ? breast : std::vector<const Case *>())
    {
      // A few calcifications in each breast are usual, and say little.
      ResultOf(*item).symmetry = std::min(*own, *other) / (std::max(*own, *other) + 10);
    }
  }
}

void
Studies::Conclude(const Case & item)
{
  CaseInStudy & result = ResultOf(item);
  for (std::size_t index = 0; index < result.findings.size(); ++index)
  {
    FindingInStudy &       finding = result.findings[index];
    const FindingSummary & alone = item.summary->At(index);
    finding.confidence = item.IsMarked() ? 1 : (finding.confidence > 0 ? finding.confidence : alone.confidence);
    if (alone.malignancy)
    {
      // Summed in one order, so that each view of a lesion gets the same bits.
      std::vector<double> scores{ *alone.malignancy };
      for (const auto & [other, place] : finding.others)
      {
        const auto score = other->summary->At(place).malignancy;
        scores.insert(scores.end(), score ? 1 : 0, score.value_or(0));
      }
      std::ranges::sort(scores);
      const double mean = statistics::Mean(scores);
      const double factor = std::exp(FittedViewWeights.symmetry * result.symmetry.value_or(0));
      finding.malignancy = factor == 1 ? mean : mean * factor / (1 - mean + mean * factor);
    }
  }
  if (item.summary->suspicion)
  {
    result.suspicion = 0;
    for (const std::size_t index : CountedFindings(item))
    {
      const double own = result.findings[index].confidence * result.findings[index].malignancy.value_or(0);
      result.leading = own > *result.suspicion ? index : result.leading;
      result.suspicion = std::max(own, *result.suspicion);
    }
  }
}
} // namespace microcalc
