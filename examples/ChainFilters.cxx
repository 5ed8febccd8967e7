// Chains the filters and the calculator by hand, and prints the findings and features of `microcalc analyze` as CSV.
#include "itkAdaptiveCandidateImageFilter.h"
#include "itkClusterBlockImageFilter.h"
#include "itkClusterFeatureCalculator.h"
#include "itkClusterLabelMapFilter.h"
#include "itkDWTEnhancementImageFilter.h"
#include "microcalc/Reading.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 2)
  {
    std::cerr << "Usage: ChainFilters MAMMOGRAM\n";
    return 2;
  }
  using ImageType = microcalc::Image;
  using MaskType = microcalc::Mask;
  using FindingsType = itk::LabelMap<itk::LabelObject<unsigned short, ImageType::ImageDimension>>;

  // Unlike ITK's reader, this one makes calcium bright and finds a mammogram's true spacing.
  const ImageType::Pointer image = microcalc::ReadMammogram(argv[1]).image;

  const auto enhancement = itk::DWTEnhancementImageFilter<ImageType, ImageType>::New();
  enhancement->SetInput(image);

  const auto candidates = itk::AdaptiveCandidateImageFilter<ImageType, MaskType>::New();
  candidates->SetInput(enhancement->GetOutput());

  // The defaults are the paper's rule.
  const auto rule = itk::ClusterBlockImageFilter<MaskType, MaskType>::New();
  rule->SetInput(candidates->GetOutput());
  rule->SlidingOn();
  rule->ErodeOff();

  const auto findings = itk::ClusterLabelMapFilter<MaskType, FindingsType>::New();
  findings->SetInput(rule->GetOutput());
  findings->SetSpots(candidates->GetSpots());
  findings->Update();

  const auto calculator = itk::ClusterFeatureCalculator<FindingsType, ImageType>::New();
  calculator->SetLabelMap(findings->GetOutput());
  calculator->SetImage(image);
  calculator->Compute();

  std::cout.precision(17);
  std::cout << "cluster,confidence";
  for (const std::string & name : calculator->GetFeatureNames())
  {
    std::cout << ',' << name;
  }
  for (const auto label : findings->GetOutput()->GetLabels())
  {
    std::cout << '\n' << label << ',' << findings->GetConfidence(label);
    for (const std::string & name : calculator->GetFeatureNames())
    {
      std::cout << ',' << calculator->GetFeature(label, name);
    }
  }
  std::cout << '\n';
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
