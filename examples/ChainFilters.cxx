// Chains each stage by hand, and prints the findings, scores and features of `microcalc analyze` as CSV.
#include "itkAdaptiveCandidateImageFilter.h"
#include "itkBreastMaskImageFilter.h"
#include "itkClusterBlockImageFilter.h"
#include "itkClusterFeatureLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkDWTEnhancementImageFilter.h"
#include "itkFindingContextLabelMapFilter.h"
#include "itkMalignancyLabelMapFilter.h"
#include "itkMammogramFileReader.h"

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
  using ImageType = itk::Image<float, 2>;
  using MaskType = itk::Image<unsigned char, 2>;
  using CalcificationsType = itk::CalcificationLabelMap<2>;
  using FindingsType = itk::FindingLabelMap<2>;

  // Unlike ITK's reader, this one makes calcium bright and finds a mammogram's true spacing.
  const auto reader = itk::MammogramFileReader<ImageType>::New();
  reader->SetFileName(argv[1]);

  const auto breast = itk::BreastMaskImageFilter<ImageType, MaskType>::New();
  breast->SetInput(reader->GetOutput());

  const auto enhancement = itk::DWTEnhancementImageFilter<ImageType, ImageType>::New();
  enhancement->SetInput(reader->GetOutput());

  const auto candidates = itk::AdaptiveCandidateImageFilter<ImageType, CalcificationsType>::New();
  candidates->SetInput(enhancement->GetOutput());
  candidates->SetMaskImage(breast->GetOutput());

  // The defaults are the paper's rule.
  const auto rule = itk::ClusterBlockImageFilter<CalcificationsType, CalcificationsType>::New();
  rule->SetInput(candidates->GetOutput());
  rule->SlidingOn();
  rule->ErodeOff();

  const auto grouping = itk::ClusterLabelMapFilter<CalcificationsType>::New();
  grouping->SetInput(rule->GetOutput());

  const auto context = itk::FindingContextLabelMapFilter<FindingsType, ImageType>::New();
  context->SetInput(grouping->GetOutput());
  context->SetCalcifications(rule->GetOutput());
  context->SetFeatureImage(reader->GetOutput());

  const auto features = itk::ClusterFeatureLabelMapFilter<FindingsType, ImageType>::New();
  features->SetInput(context->GetOutput());
  features->SetFeatureImage(reader->GetOutput());

  const auto scoring = itk::MalignancyLabelMapFilter<FindingsType>::New();
  scoring->SetInput(features->GetOutput());
  scoring->Update();

  std::cerr << "For research only. Not a medical device.\n";
  std::cout.precision(17);
  std::cout << "cluster,confidence,malignancy";
  for (const std::string & name : microcalc::FeatureNames())
  {
    std::cout << ',' << name;
  }
  for (const auto & finding : scoring->GetOutput()->GetLabelObjects())
  {
    std::cout << '\n' << finding->GetLabel() << ',' << finding->GetConfidence() << ',' << finding->GetMalignancy();
    for (const std::string & name : microcalc::FeatureNames())
    {
      std::cout << ',' << finding->GetFeature(name);
    }
  }
  std::cout << '\n';
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
