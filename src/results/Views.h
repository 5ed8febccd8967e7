#ifndef microcalc_Views_h
#define microcalc_Views_h

#include "results/Case.h"

namespace microcalc
{
/** The cases of each breast, in input order. A breast whose images all failed is kept, if anything says it is one. */
std::vector<std::vector<const Case *>>
GroupByBreast(const std::vector<Case> & cases);

/** Without each synthetic view that the breast also has as a conventional one. */
std::vector<const Case *>
CountedViews(const std::vector<const Case *> & breast);

/** A finding or a candidate, with what the study's other views add. */
struct FindingInStudy
{
  double                                            confidence = 0;
  std::optional<double>                             malignancy; ///< Of its lesion.
  std::vector<std::pair<const Case *, std::size_t>> others{};   ///< The same lesion in other cases.
  std::string                                       quadrant{};
};

struct CaseInStudy
{
  std::vector<FindingInStudy> findings; ///< In the order of CaseSummary::At.
  bool                        countsForBreast = false;
  std::optional<double>       symmetry; ///< 0 to 1: how far the other breast has as much calcium.
  std::optional<double>       suspicion;
  std::optional<std::size_t>  leading; ///< The finding or candidate that gives the suspicion.
};

/** Combines the views of each study, by the rules of docs/outputs.md. It refers to the cases. */
class Studies
{
public:
  explicit Studies(const std::vector<Case> & cases);

  const CaseInStudy &
  Of(const Case & item) const
  {
    return m_Results[&item - m_First];
  }

private:
  using FindingInView = std::pair<const Case *, std::size_t>;

  CaseInStudy &
  ResultOf(const Case & item)
  {
    return m_Results[&item - m_First];
  }

  void
  JoinNamedLesions(const std::vector<Case> & cases);

  void
  PairViews(const std::vector<const Case *> & breast);

  void
  Join(const FindingInView & one, const FindingInView & other);

  void
  CompareBreasts(const std::vector<std::vector<const Case *>> & breasts);

  void
  Conclude(const Case & item);

  const Case *             m_First;
  std::vector<CaseInStudy> m_Results;
};
} // namespace microcalc

#endif
