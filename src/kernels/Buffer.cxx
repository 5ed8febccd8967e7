#include "microcalc/Buffer.h"

#include <limits>
#include <memory>

#ifdef __linux__
#  include <sys/mman.h>
#endif
#ifdef __GLIBC__
#  include <malloc.h>
#endif

namespace microcalc
{
void
PreferHugePages([[maybe_unused]] void * memory, [[maybe_unused]] std::size_t bytes)
{
#ifdef __linux__
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20;
  if (std::align(hugePage, hugePage, memory, bytes) != nullptr)
  {
    madvise(memory, bytes - bytes % hugePage, MADV_HUGEPAGE);
  }
#endif
}

void
ReuseFreedMemory()
{
#ifdef __GLIBC__
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
#endif
}
} // namespace microcalc
