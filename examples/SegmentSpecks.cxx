// The module alone, in an ITK pipeline: segments five specks in a noisy image, and prints where they are.
#include "itkBinaryImageToShapeLabelMapFilter.h"
#include "itkImageRegionIteratorWithIndex.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"

#include <iostream>
#include <random>

int
main()
try
{
  using ImageType = itk::Image<unsigned short, 2>;
  using MaskType = itk::Image<unsigned char, 2>;

  const auto image = ImageType::New();
  image->SetRegions(ImageType::SizeType{ { 256, 256 } });
  image->SetSpacing(0.07);
  image->Allocate();
  std::mt19937                     random(1);
  std::normal_distribution<double> tissue(1000, 10);
  for (itk::ImageRegionIteratorWithIndex<ImageType> pixel(image, image->GetBufferedRegion()); !pixel.IsAtEnd(); ++pixel)
  {
    double grey = tissue(random);
    for (const auto & [x, y] : { std::pair{ 100, 100 }, { 130, 110 }, { 150, 140 }, { 110, 150 }, { 125, 130 } })
    {
      grey += 250 * std::exp(-std::pow(std::hypot(pixel.GetIndex()[0] - x, pixel.GetIndex()[1] - y), 2) / 8);
    }
    pixel.Set(static_cast<unsigned short>(grey));
  }

  const auto segmentation = itk::MicrocalcificationSegmentationImageFilter<ImageType, MaskType>::New();
  segmentation->SetInput(image);

  const auto labelling = itk::BinaryImageToShapeLabelMapFilter<MaskType>::New();
  labelling->SetInput(segmentation->GetOutput());
  labelling->FullyConnectedOn();
  labelling->Update();
  std::cout << "x_mm,y_mm\n";
  for (const auto & calcification : labelling->GetOutput()->GetLabelObjects())
  {
    std::cout << calcification->GetCentroid()[0] << ',' << calcification->GetCentroid()[1] << '\n';
  }
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
