// Those of the paper's stages that ITK's own filters can do, and ITK's DICOM reader. It uses nothing of the toolkit.
#include "Jobs.h"

#include "itkAndImageFilter.h"
#include "itkBSplineInterpolateImageFunction.h"
#include "itkBinShrinkImageFilter.h"
#include "itkBinaryImageToShapeLabelMapFilter.h"
#include "itkBinaryThresholdImageFilter.h"
#include "itkBoxMeanImageFilter.h"
#include "itkFlatStructuringElement.h"
#include "itkGDCMImageIO.h"
#include "itkGrayscaleErodeImageFilter.h"
#include "itkImageFileReader.h"
#include "itkLabelMapToBinaryImageFilter.h"
#include "itkNearestNeighborExtrapolateImageFunction.h"
#include "itkOrImageFilter.h"
#include "itkResampleImageFilter.h"
#include "itkSubtractImageFilter.h"
#include "itkTIFFImageIO.h"

namespace microcalc::benchmark
{
namespace
{
using Intensities = itk::Image<float, 2>;
using Binary = itk::Image<std::uint8_t, 2>;
using Element = itk::FlatStructuringElement<2>;

constexpr std::uint8_t Marked = 255;

template <typename TFilter>
typename TFilter::OutputImageType::Pointer
OutputOf(const itk::SmartPointer<TFilter> & filter)
{
  filter->Update();
  typename TFilter::OutputImageType::Pointer output = filter->GetOutput();
  output->DisconnectPipeline();
  return output;
}

template <typename TFilter, typename TImage>
auto
Combined(const TImage & first, const TImage & second)
{
  const auto filter = TFilter::New();
  filter->SetInput1(first);
  filter->SetInput2(second);
  return OutputOf(filter);
}

template <typename TImage, typename TFormat = itk::TIFFImageIO>
typename TImage::Pointer
Read(const std::string & path)
{
  const auto reader = itk::ImageFileReader<TImage>::New();
  reader->SetImageIO(TFormat::New());
  reader->SetFileName(path);
  return OutputOf(reader);
}

/** ITK's cubic is a B-spline and not Keys', and its tiles leave out a part tile at the edge. */
Intensities::Pointer
LessBackground(const Intensities::Pointer & image)
{
  const auto means = itk::BinShrinkImageFilter<Intensities, Intensities>::New();
  means->SetInput(image);
  means->SetShrinkFactors(30);

  const auto surface = itk::ResampleImageFilter<Intensities, Intensities>::New();
  surface->SetInput(means->GetOutput());
  surface->SetOutputParametersFromImage(image);
  surface->SetInterpolator(itk::BSplineInterpolateImageFunction<Intensities>::New());
  surface->SetExtrapolator(itk::NearestNeighborExtrapolateImageFunction<Intensities, double>::New());
  return Combined<itk::SubtractImageFilter<Intensities>>(image, OutputOf(surface));
}

/** ITK has only a histogram's estimate of a percentile, which is no quicker. */
float
TopTwentiethAbove(const Intensities & image, float floor)
{
  const auto         pixels = itk::MakeImageBufferRange(&image);
  std::vector<float> values;
  values.reserve(pixels.size());
  std::copy_if(pixels.cbegin(), pixels.cend(), std::back_inserter(values), [=](float one) { return one > floor; });
  if (values.empty())
  {
    return itk::NumericTraits<float>::max();
  }
  const auto rank = values.begin() + static_cast<std::ptrdiff_t>(0.95 * static_cast<double>(values.size()));
  std::nth_element(values.begin(), rank, values.end());
  return *rank;
}

Binary::Pointer
AtLeast(const Intensities * image, float level)
{
  const auto threshold = itk::BinaryThresholdImageFilter<Intensities, Binary>::New();
  threshold->SetInput(image);
  threshold->SetLowerThreshold(level);
  return OutputOf(threshold);
}

Binary::Pointer
Eroded(const Binary * mask, const Element & element)
{
  const auto erosion = itk::GrayscaleErodeImageFilter<Binary, Binary, Element>::New();
  erosion->SetInput(mask);
  erosion->SetKernel(element);
  return OutputOf(erosion);
}

Binary::Pointer
Candidates(const Intensities::Pointer & enhanced, const Intensities::Pointer & difference)
{
  const float     level = TopTwentiethAbove(*difference, 0);
  Binary::Pointer a = Eroded(AtLeast(difference, level), Element::Box({ { 1, 1 } }));
  const auto      pixels = itk::MakeImageBufferRange(a.GetPointer());
  if (10 * static_cast<std::size_t>(std::count(pixels.cbegin(), pixels.cend(), Marked)) < pixels.size())
  {
    a = Combined<itk::OrImageFilter<Binary>>(a, AtLeast(difference, level / 2));
  }

  const auto mean = itk::BoxMeanImageFilter<Intensities, Intensities>::New();
  mean->SetInput(enhanced);
  mean->SetRadius(4);
  const Intensities::Pointer contrast = Combined<itk::SubtractImageFilter<Intensities>>(enhanced, OutputOf(mean));
  const float                lowest = itk::NumericTraits<float>::NonpositiveMin();
  return Combined<itk::AndImageFilter<Binary>>(a, AtLeast(contrast, TopTwentiethAbove(*contrast, lowest)));
}

/** The erosion also removes objects of one or two pixels, except at the image's edge. */
Binary::Pointer
Clustered(const Binary * candidates, long blockPixels)
{
  Element square;
  square.SetRadius(1);
  for (unsigned index = 0; index < square.Size(); ++index)
  {
    square[index] = square.GetOffset(index)[0] >= 0 && square.GetOffset(index)[1] >= 0;
  }
  const auto labelling = itk::BinaryImageToShapeLabelMapFilter<Binary>::New();
  labelling->SetInput(Eroded(candidates, square));
  labelling->FullyConnectedOn();
  labelling->ComputePerimeterOff();
  const auto objects = OutputOf(labelling);

  std::map<std::pair<long, long>, std::vector<itk::SizeValueType>> blocks;
  for (const auto & object : objects->GetLabelObjects())
  {
    const auto centre = objects->TransformPhysicalPointToContinuousIndex<double>(object->GetCentroid());
    blocks[{ static_cast<long>(centre[0]) / blockPixels, static_cast<long>(centre[1]) / blockPixels }].push_back(
      object->GetLabel());
  }
  for (const auto & [block, labels] : blocks)
  {
    if (labels.size() < 3)
    {
      for (const auto label : labels)
      {
        objects->RemoveLabel(label);
      }
    }
  }
  const auto painting = itk::LabelMapToBinaryImageFilter<decltype(objects)::ObjectType, Binary>::New();
  painting->SetInput(objects);
  return OutputOf(painting);
}

// The operands are the spacing, and then the files.
void
TimeReading(const Operands & operands)
{
  Timed([&] { return Read<Intensities, itk::GDCMImageIO>(operands.at(1)); });
}

void
TimeBackground(const Operands & operands)
{
  const auto enhanced = Read<Intensities>(operands.at(1));
  Timed([&] { return LessBackground(enhanced); });
}

void
TimePercentiles(const Operands & operands)
{
  const auto enhanced = Read<Intensities>(operands.at(1));
  const auto difference = Read<Intensities>(operands.at(2));
  PrintMarkedPixels(*Timed([&] { return Candidates(enhanced, difference); }));
}

void
TimeClusterRule(const Operands & operands)
{
  const auto candidates = Read<Binary>(operands.at(1));
  const long blockPixels = std::lround(10 / std::stod(operands[0]));
  PrintMarkedPixels(*Timed([&] { return Clustered(candidates, blockPixels); }));
}
} // namespace
} // namespace microcalc::benchmark

int
main(int argc, char ** argv)
{
  using namespace microcalc::benchmark;
  return RunJob({ { "nothing", [](const Operands &) {} },
                  { "read", TimeReading },
                  { "background", TimeBackground },
                  { "percentiles", TimePercentiles },
                  { "cluster-rule", TimeClusterRule } },
                argc,
                argv);
}
