#ifndef microcalc_Inspection_h
#define microcalc_Inspection_h

#include "microcalc/Reading.h"

namespace microcalc
{
/** Puts the file's name before any error, and keeps the error's kind. */
template <typename TRead>
auto
NamingFile(const std::filesystem::path & path, const TRead & read)
{
  const std::string prefix = path.string() + ": ";
  try
  {
    return read();
  }
  catch (const NotAMammogram & error)
  {
    throw NotAMammogram(prefix + error.what());
  }
  catch (const NotAnImage & error)
  {
    throw NotAnImage(prefix + error.what());
  }
  catch (const Error & error)
  {
    throw Error(prefix + error.what());
  }
}

/** As ReadHeader(), but a DICOM file that is damaged or of another kind gives what its header has, and says why. */
ImageHeader
InspectHeader(const std::filesystem::path & path);

/** The values of a mask, with a value for each colour. Unless `layers` is given, to take each of Slicer's layers, the
 * file must have one layer and one slice. Throws Error. */
Mammogram
ReadStoredValues(const std::filesystem::path & path,
                 const ReadOptions &           options,
                 std::vector<Image::Pointer> * layers = nullptr);

/** An image with no pixels, on which regions can be placed. It has the file's geometry, if that can be read. */
Mammogram
ReadGrid(const std::filesystem::path & path, int width, int height, Spacing spacing);
} // namespace microcalc

#endif
