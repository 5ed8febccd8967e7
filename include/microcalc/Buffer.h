#ifndef microcalc_Buffer_h
#define microcalc_Buffer_h

#include "MicrocalcificationExport.h"

#include <cstddef>

namespace microcalc
{
/** Asks for huge pages under memory that has not been touched yet.
 * Faulting in a mammogram by small pages takes longer than filtering it. */
Microcalcification_EXPORT void
PreferHugePages(void * memory, std::size_t bytes);

/** Has the allocator keep what is freed for the next image, where it would fault in new pages for each. It holds for
 * the whole process, so it is for programs to call, and no filter does. */
Microcalcification_EXPORT void
ReuseFreedMemory();

/** Allocates an ITK image's buffered region, and leaves its pixels unset. */
template <typename TImage>
void
AllocatePixels(TImage & image)
{
  image.Allocate();
  PreferHugePages(image.GetBufferPointer(),
                  image.GetBufferedRegion().GetNumberOfPixels() * sizeof(typename TImage::PixelType));
}
} // namespace microcalc

#endif
