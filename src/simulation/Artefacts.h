#ifndef microcalc_Artefacts_h
#define microcalc_Artefacts_h

#include "microcalc/detail/Plane.h"
#include "simulation/RandomSampler.h"

/** Faults of detectors and scanners. They arise after the X-rays' blur, and so are sharper than anything in a breast.
 * Heights are in grey levels. */
namespace microcalc
{
/** A few specks, each of a pixel or so, within some millimetres of a pixel. */
void
AddDust(View<float> image, double pitch, Point around, double height, RandomSampler & random);

/** A row or a column whose gain is off, and wavers by some share of that. */
void
AddScannerLine(View<float> image, Point through, double height, double wavering, RandomSampler & random);

/** A handful of single pixels, stuck bright or dark. */
void
AddDeadPixels(View<float> image, double pitch, Point around, double height, RandomSampler & random);
} // namespace microcalc

#endif
