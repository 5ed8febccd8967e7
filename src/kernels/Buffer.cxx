#include "microcalc/Buffer.h"

#include <limits>
#include <memory>
#include <new>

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
  // The advice outlasts the block, and so reaches the buffers that are too small to be advised one by one.
  constexpr std::size_t         bytes = std::size_t{ 256 } << 20;
  const std::unique_ptr<char[]> heap(new (std::nothrow) char[bytes]);
  PreferHugePages(heap.get(), heap ? bytes : 0);
#endif
}
} // namespace microcalc
