#include "io/ImageWriter.h"

#include "io/Candidates.h"
#include "io/ItkReader.h"
#include "io/StageStamp.h"
#include "itkMetaDataObject.h"
#include "support/Files.h"
#include "support/Text.h"

#include <cstring>
#include <fstream>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

void
DescribeGrid(const itk::ImageBase<3> & image, unsigned dimension, itk::ImageIOBase & io)
{
  io.SetNumberOfDimensions(dimension);
  itk::ImageIORegion region(dimension);
  for (unsigned axis = 0; axis < dimension; ++axis)
  {
    region.SetSize(axis, image.GetBufferedRegion().GetSize(axis));
    io.SetDimensions(axis, region.GetSize(axis));
    io.SetSpacing(axis, image.GetSpacing()[axis]);
    io.SetOrigin(axis, image.GetOrigin()[axis]);
    io.SetDirection(axis, image.GetDirection().GetVnlMatrix().get_column(axis).as_vector().extract(dimension));
  }
  io.SetIORegion(region);
  io.SetMetaDataDictionary(image.GetMetaDataDictionary());
}

/** A whole gzip stream ends with the size of its content. */
void
CheckGzipTrailer(const fs::path & path, std::uint32_t size)
{
  std::ifstream file(path, std::ios::binary);
  file.seekg(-4, std::ios::end);
  for (int shift = 0; shift < 32; shift += 8)
  {
    if (file.get() != static_cast<std::uint8_t>(size >> shift))
    {
      itkGenericExceptionMacro("writing stopped short");
    }
  }
}

void
PublishTemporary(const fs::path & folder, const fs::path & path, const fs::path & input, std::uintmax_t leastBytes)
{
  const std::vector<fs::path> files(fs::directory_iterator(folder), {});
  std::uintmax_t              bytes = 0;
  for (const fs::path & file : files)
  {
    bytes += fs::file_size(file);
    // The pixel file of a detached header may be that of another image.
    const fs::path  target = path.parent_path() / file.filename();
    std::error_code absent;
    const bool      isInputs = fs::equivalent(target, fs::path(input).replace_extension(target.extension()), absent);
    if (file.filename() != path.filename() && fs::exists(target) && (isInputs || !fs::exists(path)))
    {
      throw Error(path.string() + ": its pixels would overwrite " + target.string() + ". Choose another name.");
    }
  }
  // Not all of ITK's writers notice a full disk.
  if (bytes < leastBytes || !fs::exists(folder / path.filename()))
  {
    itkGenericExceptionMacro("writing stopped short");
  }
  for (const fs::path & file : files)
  {
    // Renaming over a file makes ext4 flush the new one first, which takes several times as long as writing it.
    const fs::path  target = path.parent_path() / file.filename();
    std::error_code ignored;
    fs::remove(fs::is_directory(target, ignored) ? "" : target, ignored);
    fs::rename(file, target);
  }
}

template <typename TImage>
void
WritePixels(const fs::path & path, const TImage & image, PixelKind kind, const Mammogram & source, bool compress)
{
  CheckImageOutput(path, kind, source.path);
  const Format & format = *FormatNamedBy(path);
  try
  {
    // A format may write more than one file.
    const TemporaryFolder temporary(path.parent_path());
    const auto            io = format.newIO();
    io->SetFileName((temporary.path / path.filename()).string());
    io->SetPixelTypeInfo(image.GetBufferPointer());
    io->SetFileTypeToBinary();
    DescribeGrid(image, format.hasGeometry ? source.fileDimension : 2, *io);
    if (format.name != "NRRD")
    {
      io->GetMetaDataDictionary().Erase(CalcificationsKey);
    }
    std::string stamp;
    if (itk::ExposeMetaData(image.GetMetaDataDictionary(), StageStampKey, stamp) && format.name == "NIfTI")
    {
      itk::EncapsulateMetaData(io->GetMetaDataDictionary(), "aux_file", StampComment(stamp));
    }
    const bool packed = compress || format.name == "PNG" || Lower(path.extension().string()) == ".gz";
    io->SetUseCompression(packed);
    io->SetCompressionLevel(1);
    io->Write(image.GetBufferPointer());
    if (packed && Lower(path.extension().string()) == ".nrrd")
    {
      CheckGzipTrailer(io->GetFileName(), io->GetImageSizeInBytes());
    }
    if (!stamp.empty())
    {
      AddStageStamp(io->GetFileName(), stamp);
    }
    PublishTemporary(temporary.path, path, source.path, packed ? 1 : io->GetImageSizeInBytes());
  }
  catch (const itk::ExceptionObject & exception)
  {
    throw WriteError(path, CauseOf(exception));
  }
  catch (const fs::filesystem_error & error)
  {
    throw WriteError(path, error.code().message());
  }
}
} // namespace

void
CheckImageOutput(const fs::path & path, PixelKind kind, const fs::path & input)
{
  if (std::error_code ignored; fs::equivalent(path, input, ignored))
  {
    throw Error(path.string() + ": is the input, which would be lost. Choose another name.");
  }
  const Holds    needed = kind == PixelKind::Float ? Holds::Floats : Holds::Masks;
  const Format * named = FormatNamedBy(path);
  if (named != nullptr && named->holds >= needed)
  {
    return;
  }
  std::string choices;
  for (const Format & format : Formats())
  {
    if (format.holds >= needed)
    {
      choices.append(choices.empty() ? "" : ", ").append(format.extensions.front());
    }
  }
  const bool lossy = named != nullptr && (named->holds == Holds::Masks || named->name == "JPEG");
  throw Error(
    path.string() + ": " +
    (lossy ? std::string(named->name) + " would clip or round the values" : "is not a format that is written") +
    ". Use one of " + choices + ".");
}

void
WriteImage(const fs::path & path, const Image & image, const Mammogram & source, bool compress)
{
  WritePixels(path, image, PixelKind::Float, source, compress);
}

void
WriteImage(const fs::path & path, const Mask & mask, const Mammogram & source, bool compress)
{
  WritePixels(path, mask, PixelKind::Binary, source, compress);
}
} // namespace microcalc
