#ifndef microcalc_Distractors_h
#define microcalc_Distractors_h

#include "Scene.h"

/** What is bright and is not calcium. `density` is that of calcium, in grey levels for each millimetre. */
namespace microcalc
{
/** Ligaments with their forks, vessels with their turns seen end on, nodules, and the pores of the skin. */
void
AddSoftTissue(Scene & scene, double density, RandomSampler & random);

/** A clip, a wire, a skin marker or a few letters. */
void
AddForeignObject(Scene & scene, double density, RandomSampler & random);

/** A fold, a film's edge or the skin: a step, a wedge or a band, beyond which the texture may fade. The region that
 * is searched may stop short of it. */
void
AddEdge(Scene & scene, double noise, RandomSampler & random);
} // namespace microcalc

#endif
