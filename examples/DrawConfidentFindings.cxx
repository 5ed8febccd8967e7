// Keeps the findings from some confidence up, and draws them over the mammogram, both with ITK's own filters.
#include "itkAttributeOpeningLabelMapFilter.h"
#include "itkClusterLabelMapFilter.h"
#include "itkImageFileWriter.h"
#include "itkLabelMapOverlayImageFilter.h"
#include "itkMammogramFileReader.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "itkPNGImageIO.h"
#include "itkRescaleIntensityImageFilter.h"

#include <iostream>

int
main(int argc, char ** argv)
try
{
  if (argc != 4)
  {
    std::cerr << "Usage: DrawConfidentFindings MAMMOGRAM CONFIDENCE PICTURE.png\n";
    return 2;
  }
  using ImageType = itk::Image<float, 2>;
  using GreyType = itk::Image<unsigned char, 2>;
  using PictureType = itk::Image<itk::RGBPixel<unsigned char>, 2>;
  using CalcificationsType = itk::CalcificationLabelMap<2>;
  using FindingsType = itk::FindingLabelMap<2>;
  using ConfidenceType = itk::Functor::ConfidenceLabelObjectAccessor<FindingsType::LabelObjectType>;

  const auto reader = itk::MammogramFileReader<ImageType>::New();
  reader->SetFileName(argv[1]);

  const auto segmentation = itk::MicrocalcificationSegmentationImageFilter<ImageType, CalcificationsType>::New();
  segmentation->SetInput(reader->GetOutput());

  const auto grouping = itk::ClusterLabelMapFilter<CalcificationsType>::New();
  grouping->SetInput(segmentation->GetOutput());
  grouping->SetMinimumConfidence(0);

  const auto confident = itk::AttributeOpeningLabelMapFilter<FindingsType, ConfidenceType>::New();
  confident->SetInput(grouping->GetOutput());
  confident->SetLambda(std::stod(argv[2]));

  const auto grey = itk::RescaleIntensityImageFilter<ImageType, GreyType>::New();
  grey->SetInput(reader->GetOutput());

  const auto overlay = itk::LabelMapOverlayImageFilter<FindingsType, GreyType, PictureType>::New();
  overlay->SetInput(confident->GetOutput());
  overlay->SetFeatureImage(grey->GetOutput());

  const auto writer = itk::ImageFileWriter<PictureType>::New();
  writer->SetImageIO(itk::PNGImageIO::New());
  writer->SetInput(overlay->GetOutput());
  writer->SetFileName(argv[3]);
  writer->Update();
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
