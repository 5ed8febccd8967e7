// The main job as two library calls, which return values and write nothing.
#include "microcalc/Analysis.h"
#include "microcalc/Reading.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 2)
  {
    std::cerr << "Usage: AnalyzeImage MAMMOGRAM\n";
    return 2;
  }
  const microcalc::Mammogram mammogram = microcalc::ReadMammogram(argv[1]);
  const microcalc::Analysis  analysis = microcalc::Analyze(mammogram);

  std::cout << "x,y,calcifications,malignancy\n";
  for (const microcalc::Finding & finding : analysis.findings)
  {
    std::cout << finding.centre.x << ',' << finding.centre.y << ',' << finding.calcifications.size() << ',';
    if (finding.malignancy)
    {
      std::cout << *finding.malignancy;
    }
    std::cout << '\n';
  }
  std::cerr << analysis.message << '\n' << microcalc::ResearchNotice << '\n';
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
