#ifndef microcalc_RunLengthMask_h
#define microcalc_RunLengthMask_h

#include <vector>

namespace microcalc
{
constexpr double Pi = 3.14159265358979323846;

/** Pixels begin to end - 1 of row y. */
struct Run
{
  int y;
  int begin;
  int end;
};

inline bool
operator==(const Run & a, const Run & b)
{
  return a.y == b.y && a.begin == b.begin && a.end == b.end;
}

/** A set of pixels: runs that do not touch within a row, in reading order. */
using RunLengthMask = std::vector<Run>;

/** Columns left to right - 1 of rows top to bottom - 1. */
struct Box
{
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  int
  Width() const
  {
    return right - left;
  }

  int
  Height() const
  {
    return bottom - top;
  }
};

/** A position or a displacement in the image plane. */
struct Point
{
  double x = 0;
  double y = 0;
};

/** Millimetres between pixel centres. */
struct Spacing
{
  double x = 1;
  double y = 1;
};

/** No mammogram is this coarse, and stock readers give 1 mm when a file states nothing. */
constexpr double SpacingLimitMm = 0.5;
} // namespace microcalc

#endif
