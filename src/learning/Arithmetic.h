#ifndef microcalc_Arithmetic_h
#define microcalc_Arithmetic_h

#include "learning/Dataset.h"

#include <array>
#include <cmath>
#include <utility>

namespace microcalc
{
/** The variance divides by the count less `lostDegrees`. Either is 0 where there are too few values for it. */
std::pair<double, double>
MeanAndVariance(const Values & values, std::size_t lostDegrees);

/** 0 at and below 0. */
double
XLog2X(double x);

/** The weight of each class in some rows. */
struct ClassWeights
{
  std::array<double, 2> of{};

  double
  Total() const
  {
    return of[0] + of[1];
  }

  /** The entropy of the class in bits, times the total weight. */
  double
  Bits() const
  {
    return XLog2X(Total()) - XLog2X(of[0]) - XLog2X(of[1]);
  }

  ClassWeights
  operator+(const ClassWeights & more) const
  {
    return { { of[0] + more.of[0], of[1] + more.of[1] } };
  }

  ClassWeights
  operator-(const ClassWeights & part) const
  {
    return { { of[0] - part.of[0], of[1] - part.of[1] } };
  }
};
} // namespace microcalc

#endif
