#ifndef microcalc_Trees_h
#define microcalc_Trees_h

#include "learning/Fitted.h"

namespace microcalc
{
/** Stores decision trees whose predictions are averaged. Nodes are added depth first, left before right. */
class TreeWriter
{
public:
  void
  StartTree();

  void
  AddLeaf(double probability);

  /** Values up to the threshold go left. Returns the node, for StartRight. */
  std::size_t
  AddCut(std::size_t feature, double threshold);

  /** As AddCut, and a missing value goes both ways. A tree has only such cuts, or none. */
  std::size_t
  AddCut(std::size_t feature, double threshold, double leftShare);

  /** The next node is the right child of this cut. */
  void
  StartRight(std::size_t cut);

  Fitted
  Finish();

private:
  Fitted m_Fitted{ &TreesPredictor, std::vector<Values>(5) };
};
} // namespace microcalc

#endif
