#ifndef microcalc_Views_h
#define microcalc_Views_h

#include "results/Case.h"

#include <map>

namespace microcalc
{
/** The point of a breast that is farthest from the image's edge at the chest wall: at or near the nipple.
 * Empty unless the breast meets just one of the left and right edges. */
std::optional<Point>
FrontOfBreast(const RunLengthMask & breast, const Box & image, Spacing spacing);

/** The cases of each breast, in input order. A breast whose images all failed is kept, if anything says it is one. */
std::vector<std::vector<const Case *>>
GroupByBreast(const std::vector<Case> & cases);

/** The findings that show one lesion in several views, by the rules of docs/outputs.md. It refers to the cases. */
class Lesions
{
public:
  explicit Lesions(const std::vector<Case> & cases);

  /** The mean over the views of a finding's lesion. Findings count from 0. */
  std::optional<double>
  Malignancy(const Case & item, std::size_t finding) const;

  /** The names of the other cases that show it. */
  std::vector<std::string>
  OtherViews(const Case & item, std::size_t finding) const;

private:
  using FindingInView = std::pair<const Case *, std::size_t>;

  void
  Join(std::vector<FindingInView> inViews);

  std::map<FindingInView, std::shared_ptr<const std::vector<FindingInView>>> m_Lesions;
};
} // namespace microcalc

#endif
