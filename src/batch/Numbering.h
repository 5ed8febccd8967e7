#ifndef microcalc_Numbering_h
#define microcalc_Numbering_h

#include "batch/CaseNames.h"

namespace microcalc
{
/** Fills the cases' empty patients and studies with "patient-1", "study-1"... by their headers. One that the output
 * folder knows by any of its cases keeps its number, and no other takes that. */
void
NumberPatientsAndStudies(std::vector<Case> &              cases,
                         const std::vector<ImageHeader> & headers,
                         const EarlierCases &             earlier);

/** Adds the names and numbers that a folder's runs gave, to the cases that have results there. */
void
ReadNumbers(const std::filesystem::path & folder, EarlierCases & earlier);

/** Keeps them for later runs, with nothing from a header. Throws WriteError. */
void
WriteNumbers(const std::filesystem::path & folder, const std::vector<Case> & cases, EarlierCases earlier);
} // namespace microcalc

#endif
