#ifndef microcalc_Arrangement_h
#define microcalc_Arrangement_h

#include "features/Measurements.h"

#include <array>

namespace microcalc
{
/** The graph that joins calcifications which would touch if each grew by some radius, after Chen et al., 2015.
 * A calcification is taken as a disc of its own area. */
struct Topology
{
  double components = statistics::Undefined;
  double meanDegree = statistics::Undefined;
  double largestShare = statistics::Undefined;
};

constexpr std::array<double, 3> TopologyRadiiMm{ 0.5, 1, 2 };

/** How a finding's calcifications lie among each other. */
struct Arrangement
{
  explicit Arrangement(const Measurements & measured);

  std::array<Topology, TopologyRadiiMm.size()> topologies;

  /** Over the neighbours within 3 mm of each calcification. */
  std::vector<double> linearities;
  std::vector<double> alignments;
};
} // namespace microcalc

#endif
