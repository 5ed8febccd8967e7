#include "io/DicomPixels.h"

#include "io/DicomWindow.h"
#include "io/Jpeg2000.h"
#include "io/JpegLs.h"

#include "itkMultiThreaderBase.h"
#include "support/Text.h"

#include <dcmtk/dcmdata/dccodec.h>
#include <dcmtk/dcmdata/dcpixel.h>
#include <dcmtk/dcmdata/dcpixseq.h>
#include <dcmtk/dcmdata/dcpxitem.h>

#include <cmath>
#include <dcmtk/dcmdata/dcuid.h>

namespace microcalc
{
namespace
{
bool
IsEncapsulated(const DcmXfer & syntax)
{
#if PACKAGE_VERSION_NUMBER >= 369
  return syntax.usesEncapsulatedFormat() && syntax.isPixelDataCompressed();
#else
  return syntax.isEncapsulated();
#endif
}

/** Where a value lies in a decoded word. */
struct BitLayout
{
  int  bits;
  int  shift;
  bool isSigned;
  bool isStream = false; ///< A decoder gave the words, so bits above the stored ones are part of the value.

  int
  Least() const
  {
    return isSigned ? -(1 << (bits - 1)) : 0;
  }

  int
  Most() const
  {
    return Least() + (1 << bits) - 1;
  }

  std::size_t
  Words() const
  {
    return std::size_t{ 1 } << (isStream ? 16 : bits + shift);
  }

  int
  Value(int word) const
  {
    if (isStream && word >= 1 << bits)
    {
      return isSigned ? static_cast<std::int16_t>(word) : word;
    }
    const int value = (word >> shift) & ((1 << bits) - 1);
    return value > Most() ? value - (1 << bits) : value;
  }
};

struct Rescale
{
  explicit Rescale(DicomFile & file)
    : slope(file.Number(DCM_RescaleSlope).value_or(1))
    , intercept(file.Number(DCM_RescaleIntercept).value_or(0))
  {}

  double
  operator()(int value) const
  {
    return (slope == 0 ? 1 : slope) * value + intercept;
  }

  double slope;
  double intercept;
};

[[noreturn]] void
ThrowDamagedPixels(const std::string & cause)
{
  throw Error("has truncated or damaged pixel data (" + cause + "). Copy or export it again.");
}

std::string
JoinFragments(DcmPixelData & pixels)
{
  E_TransferSyntax                   syntax = EXS_Unknown;
  const DcmRepresentationParameter * parameter = nullptr;
  DcmPixelSequence *                 fragments = nullptr;
  pixels.getOriginalRepresentationKey(syntax, parameter);
  std::string bytes;
  if (pixels.getEncapsulatedRepresentation(syntax, parameter, fragments).good())
  {
    DcmPixelItem * fragment = nullptr;
    // The first item is the table of offsets.
    for (unsigned long index = 1; fragments->getItem(fragment, index).good(); ++index)
    {
      if (Uint8 * data = nullptr; fragment->getUint8Array(data).good() && data != nullptr)
      {
        bytes.append(reinterpret_cast<const char *>(data), fragment->getLength());
      }
    }
  }
  return bytes;
}

/** DCMTK fills up an RLE segment that ends early, so the last one's runs are counted here (DICOM PS3.5, annex G). */
bool
RleIsWhole(const std::string & frame, std::size_t segments, std::size_t pixels)
{
  if (frame.size() < 64)
  {
    return false;
  }
  std::size_t position = 0;
  for (std::size_t byte = 0; byte < 4; ++byte)
  {
    position |= std::size_t{ static_cast<std::uint8_t>(frame[4 * segments + byte]) } << (8 * byte);
  }
  std::size_t count = 0;
  while (count < pixels && position < frame.size())
  {
    const int code = static_cast<std::uint8_t>(frame[position]);
    count += code < 128 ? code + 1 : (code > 128 ? 257 - code : 0);
    position += code < 128 ? code + 2 : (code > 128 ? 2 : 1);
  }
  return count >= pixels && position <= frame.size();
}

/** The bits of a sample, from the frame header of a JPEG or JPEG-LS stream. 0 for any other. */
int
JpegPrecision(std::string_view stream)
{
  const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(stream[index]); };
  for (std::size_t at = 2; stream.starts_with("\xFF\xD8") && at + 4 < stream.size() && byte(at) == 0xFF;
       at += 2 + 256 * byte(at + 2) + byte(at + 3))
  {
    if ((byte(at + 1) >= 0xC0 && byte(at + 1) <= 0xC3) || byte(at + 1) == 0xF7)
    {
      return byte(at + 4);
    }
  }
  return 0;
}

bool
IsJpegLs(const DicomFile & file)
{
  return IsOneOf(file.TransferSyntax(), { UID_JPEGLSLosslessTransferSyntax, UID_JPEGLSLossyTransferSyntax });
}

/** Throws Error for a syntax that no decoder here reads. */
bool
IsJpeg2000(DicomFile & file)
{
  // With High-Throughput JPEG 2000.
  const std::string & uid = file.TransferSyntax();
  if (IsOneOf(uid,
              { UID_JPEG2000LosslessOnlyTransferSyntax,
                UID_JPEG2000TransferSyntax,
                "1.2.840.10008.1.2.4.201",
                "1.2.840.10008.1.2.4.202",
                "1.2.840.10008.1.2.4.203" }))
  {
    return true;
  }
  const DcmXfer syntax(file.Data().getOriginalXfer());
  if (IsEncapsulated(syntax) && !IsJpegLs(file) &&
      !DcmCodecList::canChangeCoding(syntax.getXfer(), EXS_LittleEndianExplicit))
  {
    const std::string name =
      uid.starts_with("1.2.840.10008.1.2.4.11") ? "JPEG XL" : dcmFindNameOfUID(uid.c_str(), "a syntax");
    throw Error("is compressed as " + name + " (" + uid.substr(0, uid.find_first_not_of("0123456789.")) +
                "), which is not read. Export it uncompressed.");
  }
  return false;
}

/** Fills the image's staging area, and returns it. */
const char *
DecodeWords(DicomFile & file, DcmPixelData & pixels, const std::string & stream, unsigned bytesPerWord, Image & image)
{
  const auto        size = image.GetBufferedRegion().GetSize();
  const std::size_t bytes = size[0] * size[1] * bytesPerWord;
  char * const      staging = StagingArea(image, bytesPerWord);
  if (IsJpeg2000(file))
  {
    const int threads = itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads();
    if (!DecodeJpeg2000(stream, size[0], size[1], threads, reinterpret_cast<std::uint16_t *>(staging)))
    {
      ThrowDamagedPixels("its JPEG 2000 stream does not give the image that the header describes");
    }
    return staging;
  }
  const DcmXfer syntax(file.Data().getOriginalXfer());
  if (syntax.getXfer() == EXS_RLELossless && !RleIsWhole(stream, bytesPerWord, size[0] * size[1]))
  {
    ThrowDamagedPixels("its RLE stream ends early");
  }
  if (IsEncapsulated(syntax))
  {
    // A JPEG stream ends with this marker, before any padding.
    if (syntax.getXfer() != EXS_RLELossless &&
        stream.find("\xFF\xD9", stream.size() - std::min<std::size_t>(stream.size(), 1024)) == std::string::npos)
    {
      ThrowDamagedPixels("its JPEG stream ends early");
    }
    if (IsJpegLs(file))
    {
      if (!DecodeJpegLs(stream, size[0], size[1], bytesPerWord, staging))
      {
        ThrowDamagedPixels("its JPEG-LS stream does not give the image that the header describes");
      }
      return staging;
    }
    if (const OFCondition status = file.Data().chooseRepresentation(EXS_LittleEndianExplicit, nullptr); status.bad())
    {
      ThrowDamagedPixels(status.text());
    }
  }
  if (pixels.getLength() < bytes)
  {
    ThrowDamagedPixels(std::to_string(pixels.getLength()) + " of " + std::to_string(bytes) + " bytes");
  }
  if (const OFCondition status = pixels.getPartialValue(staging, 0, bytes); status.bad())
  {
    ThrowDamagedPixels(status.text());
  }
  return staging;
}

/** Whether the first entry of a Modality LUT is above its last. */
bool
HasFallingLut(DicomFile & file)
{
  DcmItem *      item = nullptr;
  const Uint16 * entries = nullptr;
  unsigned long  count = 0;
  return file.Data().findAndGetSequenceItem(DCM_ModalityLUTSequence, item).good() &&
         item->findAndGetUint16Array(DCM_LUTData, entries, &count).good() && count > 1 &&
         entries[0] > entries[count - 1];
}

/** Whether the header has the rescaled values rise with the exposure, so that calcium is dark in them. */
bool
IsDarkByHeader(DicomFile & file)
{
  const auto sign = file.Number(DCM_PixelIntensityRelationshipSign);
  return file.IsRaw() && sign ? *sign > 0 : file.IsShownInverted() != HasFallingLut(file);
}

/** The grey level of each word: calcium bright, and NaN for padding. */
std::vector<float>
GreyLevels(DicomFile & file, const BitLayout & layout, bool risesWithExposure)
{
  const bool counts = file.IsRaw() && file.Text(DCM_PixelIntensityRelationship) == "LIN";

  const Rescale rescale(file);
  const double  range = layout.Most() - layout.Least();

  // Writers mix up US and SS for these two, so only their bits are trusted.
  const BitLayout word{ 16, 0, layout.isSigned };
  const auto      padding = file.Number(DCM_PixelPaddingValue);
  const int       padFrom = word.Value(static_cast<int>(padding.value_or(0)));
  const int       padTo = word.Value(static_cast<int>(file.Number(DCM_PixelPaddingRangeLimit).value_or(padFrom)));

  std::vector<float> levels(layout.Words());
  for (std::size_t index = 0; index < levels.size(); ++index)
  {
    const int value = layout.Value(index);
    const int mirrored = layout.Least() + layout.Most() - value;
    if (padding && value >= std::min(padFrom, padTo) && value <= std::max(padFrom, padTo))
    {
      levels[index] = NAN;
    }
    else if (counts)
    {
      // Attenuation, on the range of the stored values.
      levels[index] = range * (1 - std::log(std::max(1, risesWithExposure ? value : mirrored)) / std::log(range + 1));
    }
    else
    {
      levels[index] = rescale(risesWithExposure ? mirrored : value);
      if (!std::isfinite(levels[index]))
      {
        ThrowDamagedPixels("its rescaled values overflow");
      }
    }
  }
  return levels;
}

/** The header's curve is for the values before GreyLevels() inverts them. */
DisplayCurve
DisplayOfGreyLevels(DicomFile & file, const BitLayout & layout)
{
  DisplayCurve curve = ReadVoiCurve(file);
  if (!curve || !file.IsShownInverted())
  {
    return curve;
  }
  const Rescale rescale(file);
  return
    [curve, ends = rescale(layout.Least()) + rescale(layout.Most())](double grey) { return 1 - curve(ends - grey); };
}

template <typename TWord>
void
ApplyLevels(const char * words, std::vector<float> levels, Image & image)
{
  const std::size_t mask = levels.size() - 1;
  // Padding becomes 0, or the darkest value of an image that goes below that.
  float darkest = 0;
  if (std::ranges::any_of(levels, [](float level) { return level < 0; }) &&
      std::ranges::any_of(levels, [](float level) { return std::isnan(level); }))
  {
    const auto * const first = reinterpret_cast<const TWord *>(words);
    std::for_each(first, first + image.GetBufferedRegion().GetNumberOfPixels(), [&](TWord word) {
      darkest = std::min(darkest, levels[word & mask]);
    });
  }
  std::replace_if(levels.begin(), levels.end(), [](float level) { return std::isnan(level); }, darkest);
  // Most files' words are their levels, and a conversion is vectorised where a lookup is not.
  if (std::ranges::all_of(levels, [word = 0.F](float level) mutable { return level == word++; }))
  {
    ConvertPixels<TWord>(words, 1, image, [bits = static_cast<TWord>(mask)](const TWord * word) {
      return static_cast<float>(*word & bits);
    });
    return;
  }
  ConvertPixels<TWord>(
    words, 1, image, [table = levels.data(), mask](const TWord * word) { return table[*word & mask]; });
}
} // namespace

Mammogram
ReadDicomPixels(DicomFile & file, std::optional<Polarity> polarity)
{
  if (!file.Damage().empty())
  {
    throw Error(file.Damage());
  }
  DcmElement * element = nullptr;
  file.Data().findAndGetElement(DCM_PixelData, element);
  auto * const pixels = dynamic_cast<DcmPixelData *>(element);
  if (pixels == nullptr)
  {
    ThrowDamagedPixels("there is none");
  }
  const auto whole = [&](const DcmTagKey & tag, int fallback) {
    return static_cast<int>(std::clamp<double>(file.Number(tag).value_or(fallback), 0, UINT16_MAX));
  };
  const int allocated = whole(DCM_BitsAllocated, 0);
  const int bits = whole(DCM_BitsStored, allocated);
  if ((allocated != 8 && allocated != 16) || bits < 1 || bits > allocated || whole(DCM_SamplesPerPixel, 1) != 1 ||
      whole(DCM_NumberOfFrames, 1) > 1)
  {
    throw Error("is not one grey frame of 8 or 16 bits. Export it as that.");
  }
  const bool        isJpeg2000 = IsJpeg2000(file);
  const DcmXfer     syntax(file.Data().getOriginalXfer());
  const std::string stream = IsEncapsulated(syntax) ? JoinFragments(*pixels) : "";
  // Where the header and the stream disagree on the size of a word, the stream is right.
  const int precision = JpegPrecision(stream);
  const int wordBits = isJpeg2000 || precision > 8 ? 16 : (precision > 0 ? 8 : allocated);
  if (wordBits != allocated && !isJpeg2000)
  {
    file.Data().putAndInsertUint16(DCM_BitsAllocated, wordBits);
    file.Data().putAndInsertUint16(DCM_BitsStored, precision);
    file.Data().putAndInsertUint16(DCM_HighBit, precision - 1);
  }
  const int       shift = std::clamp(whole(DCM_HighBit, bits - 1) + 1 - bits, 0, allocated - bits);
  const BitLayout layout{ std::min(bits, wordBits),
                          IsEncapsulated(syntax) ? 0 : shift,
                          whole(DCM_PixelRepresentation, 0) == 1,
                          IsEncapsulated(syntax) };

  std::vector<float> levels(layout.Words());
  Mammogram          mammogram;
  if (polarity)
  {
    const bool dark =
      polarity == Polarity::Auto ? IsDarkByHeader(file) : (polarity == Polarity::Dark) != (Rescale(file).slope < 0);
    levels = GreyLevels(file, layout, dark);
    mammogram.display = dark == IsDarkByHeader(file) ? DisplayOfGreyLevels(file, layout) : DisplayCurve();
    if (polarity == Polarity::Auto && dark && HasFallingLut(file))
    {
      mammogram.note = "The image was inverted, as its Modality LUT says.";
    }
    if (file.Text(DCM_LossyImageCompression) == "01" ||
        IsOneOf(file.TransferSyntax(),
                { UID_JPEGProcess1TransferSyntax, UID_JPEGProcess2_4TransferSyntax, UID_JPEGLSLossyTransferSyntax }) ||
        (isJpeg2000 && IsIrreversibleJpeg2000(stream)))
    {
      AddSentence(mammogram.note, LossyNote);
    }
  }
  else
  {
    std::generate(levels.begin(), levels.end(), [&, word = 0]() mutable { return layout.Value(word++); });
  }

  const auto image = mammogram.image = NewImage(whole(DCM_Columns, 0), whole(DCM_Rows, 0));
  if (wordBits == 16)
  {
    ApplyLevels<std::uint16_t>(DecodeWords(file, *pixels, stream, 2, *image), std::move(levels), *image);
  }
  else
  {
    ApplyLevels<std::uint8_t>(DecodeWords(file, *pixels, stream, 1, *image), std::move(levels), *image);
  }
  return mammogram;
}
} // namespace microcalc
