#ifndef microcalc_StageStamp_h
#define microcalc_StageStamp_h

#include <filesystem>
#include <string>

namespace microcalc
{
/** A stage's output says in its header what it is, so that a later stage can follow its method and a rerun can tell
 * it from someone's mammogram. A mask's stamp is the name of its method. */
constexpr const char * GreyStamp = "grey";
constexpr const char * PreviewStamp = "preview";

/** Its key in an NRRD or MetaImage header. */
constexpr const char * StageStampKey = "microcalc_method";

/** For the other formats, which have a field of free text. It fits the 23 letters of NIfTI's. */
std::string
StampComment(const std::string & stamp);

/** Adds the stamp to a PNG, PGM or TIFF file, whose writers in ITK take no comment. Throws WriteError. */
void
AddStageStamp(const std::filesystem::path & path, const std::string & stamp);

/** The bytes of a PNG file, with the stamp. */
std::string
StampedPng(std::string bytes, const std::string & stamp);

/** Empty for a file that has none. */
std::string
ReadStageStamp(const std::filesystem::path & path);
} // namespace microcalc

#endif
