// The whole of each installed program. They share the Programs library, which keeps a package small.
extern "C" int
microcalc_main(const char * slicerCommand, int argc, char ** argv);

#ifdef __MINGW32__
// Windows' shells leave it to a program to expand *.dcm.
extern "C" {
int _dowildcard = -1;
}
#endif

int
main(int argc, char ** argv)
{
  return microcalc_main(MICROCALC_SLICER_COMMAND, argc, argv);
}
