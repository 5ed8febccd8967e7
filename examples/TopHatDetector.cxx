// Puts ITK's top-hat and threshold in the place of our detector, and groups and scores what they find.
#include "itkBinaryThresholdImageFilter.h"
#include "itkClusterFeatureLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkFlatStructuringElement.h"
#include "itkMalignancyLabelMapFilter.h"
#include "itkMammogramFileReader.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "itkWhiteTopHatImageFilter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: TopHatDetector MAMMOGRAM CONTRAST\n";
    return 2;
  }
  using ImageType = itk::Image<float, 2>;
  using KernelType = itk::FlatStructuringElement<2>;
  using CalcificationsType = itk::CalcificationLabelMap<2>;
  using FindingsType = itk::FindingLabelMap<2>;

  const auto reader = itk::MammogramFileReader<ImageType>::New();
  reader->SetFileName(argv[1]);

  const auto topHat = itk::WhiteTopHatImageFilter<ImageType, ImageType, KernelType>::New();
  topHat->SetKernel(KernelType::Box({ { 4, 4 } }));
  const auto threshold = itk::BinaryThresholdImageFilter<ImageType, itk::Image<unsigned char, 2>>::New();
  threshold->SetInput(topHat->GetOutput());
  threshold->SetLowerThreshold(std::stof(argv[2]));

  const auto segmentation = itk::MicrocalcificationSegmentationImageFilter<ImageType, CalcificationsType>::New();
  segmentation->SetInput(reader->GetOutput());
  segmentation->SetDetector(topHat.GetPointer(), threshold.GetPointer());

  const auto grouping = itk::ClusterLabelMapFilter<CalcificationsType>::New();
  grouping->SetInput(segmentation->GetOutput());

  const auto features = itk::ClusterFeatureLabelMapFilter<FindingsType, ImageType>::New();
  features->SetInput(grouping->GetOutput());
  features->SetFeatureImage(reader->GetOutput());

  const auto scoring = itk::MalignancyLabelMapFilter<FindingsType>::New();
  scoring->SetInput(features->GetOutput());
  scoring->Update();

  std::cerr << "For research only. Not a medical device. The model was fitted on another detector's outlines.\n";
  std::cout << "x,y,calcification_count,malignancy\n";
  for (const auto & finding : scoring->GetOutput()->GetLabelObjects())
  {
    const microcalc::Point centre = finding->GetFinding().centre;
    std::cout << centre.x << ',' << centre.y << ',' << finding->GetNumberOfCalcifications() << ','
              << finding->GetMalignancy() << '\n';
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
