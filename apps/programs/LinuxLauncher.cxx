// Launcher.cxx for Linux's packages. It finds the library by itself, since the loader cannot where /proc is not
// mounted.
#include <dlfcn.h>
#include <sys/auxv.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>

int
main(int argc, char ** argv)
{
  char path[PATH_MAX + sizeof MICROCALC_LIBRARY] = "./";
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (realpath(reinterpret_cast<const char *>(getauxval(AT_EXECFN)), path) != nullptr)
  {
    std::memcpy(std::strrchr(path, '/') + 1, MICROCALC_LIBRARY, sizeof MICROCALC_LIBRARY);
  }
  void * const library = dlopen(path, RTLD_LAZY);
  if (library == nullptr)
  {
    std::fprintf(stderr, "%s. Unpack the whole package again, and keep its folders together.\n", dlerror());
    return 1;
  }
  using Main = int (*)(const char *, int, char **);
  return reinterpret_cast<Main>(dlsym(library, "microcalc_main"))(MICROCALC_SLICER_COMMAND, argc, argv);
}
