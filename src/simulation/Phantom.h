#ifndef microcalc_Phantom_h
#define microcalc_Phantom_h

#include "microcalc/detail/Plane.h"
#include "microcalc/detail/Threads.h"

#include <cstdint>
#include <string>

namespace microcalc
{
struct PhantomOptions
{
  unsigned seed = 1;
  double   pitch = 0.07;
  double   snr =
    0; ///< Unless 0, calcifications are 0.25 mm, with an ideal signal to quantum noise of 1 to 1.5 times this.
  bool     distractors = false;
  unsigned clusters = 2;
  bool     diffuse = false;
  bool     skin = false;
};

/** The circle that holds a cluster, in pixels. */
struct PhantomLesion
{
  Point       centre;
  double      radius = 0;
  bool        malignant = false;
  std::string quadrant;
};

struct PhantomView
{
  std::string                side;
  std::string                view;
  Plane                      intensities; ///< Whole numbers of 12 bits, with calcium bright.
  std::vector<PhantomLesion> lesions;
};

constexpr int PhantomViews = 4;

/** The start of every phantom's patient ID, which ends in its seed. */
constexpr const char * PhantomPatient = "PHANTOM-";

/** One view of a digital screening study. One breast has the clusters, which are malignant and benign by turns. */
PhantomView
SimulateView(const PhantomOptions & options, int number, const Threads & threads);

/** The bytes of a DICOM file. The same options give the same bytes. */
std::string
PhantomDicom(const PhantomView & view, const PhantomOptions & options, int number);
} // namespace microcalc

#endif
