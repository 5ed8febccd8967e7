#include "microcalc/Analysis.h"
#include "microcalc/Reading.h"
#include "microcalc/Table.h"

#include <iostream>

int
main(int argc, char ** argv)
{
  for (int index = 1; index < argc; ++index)
  {
    const microcalc::Mammogram mammogram = microcalc::ReadMammogram(argv[index]);
    std::cout << microcalc::FormatNumber(microcalc::Analyze(*mammogram.image).suspicion) << '\n';
  }
}
