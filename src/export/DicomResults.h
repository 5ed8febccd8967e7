#ifndef microcalc_DicomResults_h
#define microcalc_DicomResults_h

#include "microcalc/Analysis.h"

namespace microcalc
{
/** What made a result, as a PACS shows it. All of it is ASCII. */
struct Provenance
{
  /** The path is that of the model's file, or empty for the embedded one. */
  Provenance(const AnalysisOptions & options, const std::filesystem::path & modelFile);

  std::string model; ///< Its name and checksum.
  std::string settings;
};

/** A DICOM image, and what was found in it. An image that was marked several times comes once for each. */
struct ExaminedImage
{
  std::filesystem::path path;
  const Analysis *      analysis = nullptr; ///< Null if the analysis failed.
};

/** Writes a Mammography CAD SR (DICOM PS3.16, TID 4000) on images of one study. Each of these throws Error. */
void
WriteCadReport(const std::filesystem::path &      path,
               const std::vector<ExaminedImage> & images,
               bool                               isForStudy,
               const Provenance &                 provenance);

/** Writes a binary Segmentation of a mammogram that was read from DICOM, with a segment for each finding. */
void
WriteDicomSegmentation(const std::filesystem::path & path,
                       const Mammogram &             mammogram,
                       const Analysis &              analysis,
                       const Provenance &            provenance);

/** Writes a Secondary Capture of a picture of that mammogram. Its pixels are red, green and blue, from the top left. */
void
WriteSecondaryCapture(const std::filesystem::path &     path,
                      const Mammogram &                 mammogram,
                      const std::vector<std::uint8_t> & pixels,
                      int                               width,
                      const Provenance &                provenance);
} // namespace microcalc

#endif
