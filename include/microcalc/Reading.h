#ifndef microcalc_Reading_h
#define microcalc_Reading_h

#include "microcalc/Error.h"
#include "microcalc/Mammogram.h"
#include "microcalc/RunLengthMask.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace microcalc
{
/** Larger images are refused from their header. A 24 x 30 cm film scanned at 25 um has 115 million. */
constexpr std::uint64_t PixelLimit = 150'000'000;

/** A sound file of another kind, such as a CT slice or a tomosynthesis. Batches skip these. */
class NotAMammogram : public Error
{
public:
  using Error::Error;
};

/** A file that neither is nor claims to be an image. */
class NotAnImage : public Error
{
public:
  using Error::Error;
};

struct ReadOptions
{
  std::optional<Spacing> spacing;                 ///< For a file that states none.
  bool                   overrideSpacing = false; ///< Use it even for a file that does.
  bool                   needsSpacing = true;     ///< If not, an unknown spacing leaves spacingRule empty.
  Polarity               polarity = Polarity::Auto;
  bool refuseMasks = false; ///< Call a mask no mammogram, as Analyze() would, before asking for its spacing.
};

/** For a caller that wants only the pixels. */
constexpr ReadOptions AnySpacing{ std::nullopt, /*overrideSpacing*/ false, /*needsSpacing*/ false };

/** The spacingRule of an image that took ReadOptions::spacing. */
constexpr const char * GivenSpacingRule = "given by --spacing";

/** Reads "0.07" or "0.07,0.1" (x, y), with decimal points or commas. Throws Error. */
Spacing
ParseSpacing(const std::string & text);

/** Reads any format of docs/inputs.md. Throws Error.
 * Of the file's metadata, the image's dictionary gets only the strings whose key starts with "microcalc_". */
Mammogram
ReadMammogram(const std::filesystem::path & path, const ReadOptions & options = {});

/** 1 on all that a mask marks, on an image's grid. microcalc/Masks.h has more. Throws Error. */
Mask::Pointer
ReadMask(const std::filesystem::path & path, const Image & like);

struct BinaryImage
{
  Mask::Pointer mask;   ///< 1 where the file is not zero.
  Mammogram     source; ///< The values as they are stored.
};

/** A mask with the geometry and metadata of its own file. Throws Error. */
BinaryImage
ReadBinaryImage(const std::filesystem::path & path, const ReadOptions & options = {});

/** What a DICOM header says of an image's place in an archive; empty for other formats.
 * The identifiers are for matching files with each other, and must not reach a result or a log. */
struct ImageHeader
{
  ImageKind                kind = ImageKind::Plain;
  std::string              whySkipped; ///< With the next, empty in what ReadHeader() returns.
  std::string              damage;
  std::string              advice; ///< A better way to analyze such a file, if there is one.
  std::string              patientId;
  std::string              issuer; ///< Of the patient's ID.
  std::string              birthDate;
  std::string              accession;
  std::string              studyDate; ///< YYYYMMDD.
  std::string              studyUid;
  std::string              seriesUid;
  std::string              instanceUid;
  bool                     referable = false; ///< It has all the UIDs by which another object refers to an image.
  bool                     hasValidUids = false;
  std::vector<std::string> sourceUids;  ///< The images that this one was made from.
  bool                     raw = false; ///< FOR PROCESSING.
  std::string              side;
  std::string              view;
};

/** Decodes no pixels. Throws as ReadMammogram() does for a file that is not a mammogram. */
ImageHeader
ReadHeader(const std::filesystem::path & path);
} // namespace microcalc

#endif
