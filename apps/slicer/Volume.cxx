#include "Volume.h"

#include "SourceDicom.h"

#include "io/ImageImport.h"
#include "io/ItkReader.h"
#include "options/ReadingOptions.h"
#include "support/Files.h"

#include "itkImageFileReader.h"
#include "itkImageFileWriter.h"
#include "itkNrrdImageIO.h"

namespace microcalc::slicer
{
std::vector<Parameter>
VolumeParameters(bool binary)
{
  std::vector<Parameter> parameters{ { "image",
                                       binary ? R"(type="label")" : R"(type="scalar")",
                                       "volume",
                                       "Volume",
                                       "Each slice is a view.",
                                       "input",
                                       true },
                                     { "string",
                                       "",
                                       "spacing",
                                       "Spacing (mm)",
                                       "The true pixel size, such as 0.07 or 0.07,0.1, in place of the volume's. "
                                       "Slicer shows 1 mm when it found none." } };
  if (!binary)
  {
    parameters.push_back({ "file",
                           "",
                           "source-dicom",
                           "Source DICOM file",
                           "The file that the volume was loaded from, or any one of a stack. It gives the spacing and "
                           "polarity, and converts a raw image.",
                           "input" });
  }
  return parameters;
}

Image::Pointer
ReadVolume(const std::string & path)
{
  try
  {
    const auto reader = itk::ImageFileReader<Image>::New();
    reader->SetImageIO(itk::NrrdImageIO::New());
    reader->SetFileName(path);
    reader->Update();
    return reader->GetOutput();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw Error(path + ": cannot be read as NRRD (" + CauseOf(error) +
                "). For other formats use the microcalc command.");
  }
}

std::vector<Mammogram>
SlicesOf(Image & volume, const cli::Arguments & arguments, bool needsSpacing, bool binary)
{
  ReadOptions options = cli::ParseReadOptions(arguments);
  options.overrideSpacing = options.spacing.has_value();
  options.needsSpacing = needsSpacing;
  options.polarity = binary ? Polarity::Bright : options.polarity;

  const auto             size = volume.GetBufferedRegion().GetSize();
  std::vector<Mammogram> slices(size[2]);
  for (std::size_t z = 0; z < slices.size(); ++z)
  {
    Image & slice = *(slices[z].image = Image::New());
    slice.SetRegions(Image::SizeType{ { size[0], size[1], 1 } });
    slice.SetSpacing(volume.GetSpacing());
    slice.GetPixelContainer()->SetImportPointer(volume.GetBufferPointer() + z * size[0] * size[1], size[0] * size[1]);
  }
  if (arguments.Has("source-dicom"))
  {
    options.spacing = TakeFromSource(arguments.Text("source-dicom"), options, slices);
  }
  for (Mammogram & slice : slices)
  {
    if (slice.path.empty())
    {
      slice = ImportImage(slice.image, options);
    }
  }
  return slices;
}

void
RequireViews(const Image & volume)
{
  constexpr std::size_t usualViews = 4;
  constexpr std::size_t mostViews = 16;
  const auto            size = volume.GetBufferedRegion().GetSize();
  const std::size_t     count = size[0] * size[1];
  // Neighbouring slices of one breast show the same strands, and two views of it do not.
  std::size_t alike = 0;
  for (std::size_t z = 1; z < size[2] && size[2] > usualViews && size[2] <= mostViews; ++z)
  {
    const float * const   a = volume.GetBufferPointer() + (z - 1) * count;
    const float * const   b = a + count;
    std::array<double, 3> sums{};
    for (std::size_t pixel = 0; pixel + 32 < count; pixel += 7)
    {
      const double first = a[pixel + 32] - a[pixel];
      const double second = b[pixel + 32] - b[pixel];
      sums = { sums[0] + first * second, sums[1] + first * first, sums[2] + second * second };
    }
    alike += sums[0] > 0.5 * std::sqrt(sums[1] * sums[2]) ? 1 : 0;
  }
  if (size[2] > mostViews || (alike > 0 && 4 * alike >= 3 * (size[2] - 1)))
  {
    throw Error("this is a volume of " + std::to_string(size[2]) +
                " slices, such as a tomosynthesis, and not a stack of views. "
                "Only 2D mammograms are analyzed: load a 2D view, or up to " +
                std::to_string(mostViews) + " different ones.");
  }
}

template <typename TPixel>
void
WriteVolume(const std::string & path, const std::vector<TPixel> & pixels, const Image & like)
{
  using Volume = itk::Image<TPixel, 3>;
  const auto volume = Volume::New();
  volume->CopyInformation(&like);
  volume->SetRegions(like.GetBufferedRegion());
  volume->GetPixelContainer()->SetImportPointer(const_cast<TPixel *>(pixels.data()), pixels.size());
  try
  {
    const auto writer = itk::ImageFileWriter<Volume>::New();
    writer->SetImageIO(itk::NrrdImageIO::New());
    writer->SetInput(volume);
    writer->SetFileName(path);
    writer->Update();
  }
  catch (const itk::ExceptionObject & error)
  {
    throw WriteError(path, CauseOf(error));
  }
}

template void
WriteVolume(const std::string &, const std::vector<float> &, const Image &);
template void
WriteVolume(const std::string &, const std::vector<std::uint16_t> &, const Image &);
} // namespace microcalc::slicer
