#ifndef microcalc_Wavelet_h
#define microcalc_Wavelet_h

#include "kernels/Convolution.h"

/** The CDF 9/7 wavelet, mirrored at the edges, with the low-pass filters scaled to keep the grey level. */
namespace microcalc::wavelet
{
/** The number of low-pass samples, which lie on the even ones. */
inline int
Half(int size)
{
  return (size + 1) / 2;
}

/** Low-pass row k, from filtering down the columns. */
void
LowRow(Pixels image, int k, float * out);

/** High-pass row k, which lies on row 2k + 1. */
void
HighRow(Pixels image, int k, float * out);

/** Row y of an image of some height, from its low-pass rows alone. */
void
ExpandedRow(Pixels low, int y, int height, float * out);

/** The same transforms along rows of one width. One for each thread. */
class AlongRows
{
public:
  explicit AlongRows(int width);

  /** Takes the row that Low and High work on. */
  void
  Load(const float * row);

  void
  Low(float * out);

  void
  High(float * out);

  void
  Expand(const float * low, float * out);

private:
  /** The loaded row's samples at some distance from each even one. */
  const float *
  At(int distance);

  void
  PadEven();

  int                m_Width;
  PaddedRow          m_Even;
  PaddedRow          m_Odd;
  std::vector<float> m_Scratch;
};

/** The next level's image: low-pass both ways. */
Plane
Approximation(Pixels image, const Threads & threads);

/** Whether a level, counted from 1, is to be given its image with a row and a column mirrored in front.
 * That puts its samples on the odd ones, where PyWavelets has them, and so lets the two be compared. */
inline bool
IsShifted(unsigned level)
{
  return level == 3;
}

Plane
ShiftedByOne(Pixels image);
} // namespace microcalc::wavelet

#endif
