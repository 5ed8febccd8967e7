// The whole of each installed program. They share the Programs library, which keeps a package small.
extern "C" int
microcalc_main(const char * slicerCommand, int argc, char ** argv);

int
main(int argc, char ** argv)
{
  return microcalc_main(MICROCALC_SLICER_COMMAND, argc, argv);
}
