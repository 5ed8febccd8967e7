#ifndef microcalc_Images_h
#define microcalc_Images_h

#include "microcalc/detail/ItkBridge.h"

#include <random>

namespace images
{
using Float = itk::Image<float, 2>;
using Binary = itk::Image<unsigned char, 2>;

/** An image of grey(x, y), where x and y count from the image's start. */
template <typename TImage = Float, typename TGrey>
typename TImage::Pointer
Make(int width, int height, double spacing, const TGrey & grey)
{
  auto size = TImage::SizeType::Filled(1);
  size[0] = width;
  size[1] = height;
  auto image = TImage::New();
  image->SetRegions(size);
  image->SetSpacing(spacing);
  image->Allocate();
  for (int y = 0; y < height; ++y)
  {
    for (int x = 0; x < width; ++x)
    {
      image->GetBufferPointer()[y * width + x] = static_cast<typename TImage::PixelType>(grey(x, y));
    }
  }
  return image;
}

/** Twelve places within 6 mm of each other, in millimetres from their centre. */
inline std::vector<microcalc::Point>
Twelve()
{
  std::vector<microcalc::Point> places;
  for (int i = 0; i < 12; ++i)
  {
    const double radius = 0.85 * std::sqrt(i + 0.5);
    places.push_back({ radius * std::cos(2.4 * i), radius * std::sin(2.4 * i) });
  }
  return places;
}

/** Whole-numbered noise around 1000, with specks of 0.3 mm around the middle. */
template <typename TImage = Float>
typename TImage::Pointer
Tissue(int                                   width,
       int                                   height,
       microcalc::Spacing                    spacing,
       const std::vector<microcalc::Point> & specks,
       unsigned                              seed = 1)
{
  std::mt19937                     random(seed);
  std::normal_distribution<double> noise(0, 10);
  auto                             image = Make<TImage>(width, height, spacing.x, [&](int x, int y) {
    const microcalc::Point at{ (x - 0.5 * width) * spacing.x, (y - 0.5 * height) * spacing.y };
    double                 grey = 1000 + 30 * std::sin(at.x / 3) * std::cos(at.y / 4) + noise(random);
    for (const microcalc::Point & speck : specks)
    {
      grey += 120 * std::exp(-(std::pow(at.x - speck.x, 2) + std::pow(at.y - speck.y, 2)) / (2 * 0.13 * 0.13));
    }
    return std::round(grey);
  });
  auto                             both = image->GetSpacing();
  both[1] = spacing.y;
  image->SetSpacing(both);
  return image;
}

inline microcalc::RunLengthMask
RandomShape(int width, int height, double share, unsigned seed)
{
  std::mt19937                random(seed);
  std::bernoulli_distribution set(share);
  return microcalc::RunsOf(*Make<Binary>(width, height, 0.1, [&](int, int) { return set(random); }));
}

inline Binary::Pointer
Painted(int width, int height, double spacing, const microcalc::RunLengthMask & shape)
{
  return Make<Binary>(width, height, spacing, [&](int x, int y) { return microcalc::Contains(shape, x, y); });
}

inline microcalc::RunLengthMask
Boxes(const std::vector<microcalc::Box> & boxes)
{
  microcalc::RunLengthMask runs;
  for (const microcalc::Box & box : boxes)
  {
    const microcalc::RunLengthMask filled = microcalc::Filled(box);
    runs.insert(runs.end(), filled.begin(), filled.end());
  }
  return microcalc::Normalized(runs);
}

template <typename TImage>
std::vector<double>
Values(const TImage & image)
{
  return { image.GetBufferPointer(), image.GetBufferPointer() + image.GetBufferedRegion().GetNumberOfPixels() };
}

/** A filter's output for an input, after set(filter). */
template <typename TFilter, typename TSet>
typename TFilter::OutputImageType::Pointer
Through(const typename TFilter::InputImageType * input, const TSet & set)
{
  const auto filter = TFilter::New();
  filter->SetInput(input);
  set(*filter);
  filter->Update();
  return filter->GetOutput();
}

template <typename TFilter>
typename TFilter::OutputImageType::Pointer
Through(const typename TFilter::InputImageType * input)
{
  return Through<TFilter>(input, [](TFilter &) {});
}
} // namespace images

#endif
