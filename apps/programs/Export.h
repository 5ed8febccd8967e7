#ifndef microcalc_Export_h
#define microcalc_Export_h

/** Marks the few symbols that the Programs library shows. */
#ifdef _WIN32
#  define MICROCALC_PROGRAMS_EXPORT __declspec(dllexport)
#else
#  define MICROCALC_PROGRAMS_EXPORT __attribute__((visibility("default")))
#endif

#endif
