#include "Scratch.h"

#include "io/ImageWriter.h"

#include "itkMetaDataObject.h"

#include <random>

namespace microcalc
{
namespace
{
using namespace std::string_literals;
using ImageFile = Scratch;

template <typename TImage>
typename TImage::Pointer
RandomImage(unsigned width, unsigned height)
{
  auto image = TImage::New();
  image->SetRegions(typename TImage::SizeType{ { width, height, 1 } });
  image->Allocate();
  std::mt19937 random(width);
  std::generate_n(image->GetBufferPointer(), width * height, [&] {
    return std::is_same_v<TImage, Mask> ? random() % 2 : random() % 100000 / 8.0 - 100;
  });
  return image;
}

Mammogram
SourceOf(unsigned dimension)
{
  Mammogram source;
  source.fileDimension = dimension;
  return source;
}

TEST_F(ImageFile, EveryWrittenFormatGivesItsValuesBack)
{
  for (const unsigned width : { 1, 2, 131 })
  {
    const auto image = RandomImage<Image>(width, 67);
    const auto mask = RandomImage<Mask>(width, 67);
    for (const char * name : { "a.nrrd", "b.nhdr", "c.mha", "d.mhd", "e.nii", "f.nii.gz", "g.tif", "h.png", "i.pgm" })
    {
      SCOPED_TRACE(name);
      WriteImage(m_Folder / name, *mask, SourceOf(2));
      EXPECT_EQ(PixelsOf(*ReadMask(m_Folder / name, *image)), PixelsOf(*mask));
      if (name[0] < 'h')
      {
        WriteImage(m_Folder / name, *image, SourceOf(2));
        EXPECT_EQ(PixelsOf(*ReadMammogram(m_Folder / name, AnySpacing).image), PixelsOf(*image));
      }
      EXPECT_TRUE(FailsWith("--spacing", [&] { ReadMammogram(m_Folder / name); }));
    }
  }
}

TEST_F(ImageFile, OneSliceKeepsItsGeometryAndOurMetadata)
{
  const auto           image = RandomImage<Image>(5, 4);
  Image::DirectionType direction;
  direction.Fill(0);
  direction(0, 0) = direction(2, 1) = 0.6;
  direction(2, 0) = 0.8;
  direction(0, 1) = -0.8;
  direction(1, 2) = -1;
  image->SetDirection(direction);
  image->SetSpacing(std::array{ 0.07, 0.1, 2.0 }.data());
  image->SetOrigin(std::array{ 1.0, -2.0, 30.0 }.data());
  itk::EncapsulateMetaData(image->GetMetaDataDictionary(), "microcalc_stage", "weight=0.1 levels=3"s);
  itk::EncapsulateMetaData(image->GetMetaDataDictionary(), "PatientName", "Private"s);
  for (const char * name : { "a.nrrd", "a.mha" })
  {
    WriteImage(m_Folder / name, *image, SourceOf(3));
    const Mammogram read = ReadMammogram(m_Folder / name);
    EXPECT_EQ(read.fileDimension, 3U);
    const itk::Index<3> corner{ { 4, 3, 1 } };
    const auto          place = read.image->TransformIndexToPhysicalPoint<double>(corner);
    EXPECT_NEAR(place[0], 1 + 0.6 * 0.28 - 0.8 * 0.3, 1e-9);
    EXPECT_NEAR(place[1], -2 - 2.0, 1e-9);
    EXPECT_NEAR(place[2], 30 + 0.8 * 0.28 + 0.6 * 0.3, 1e-9);
    const auto & dictionary = read.image->GetMetaDataDictionary();
    std::string  value;
    itk::ExposeMetaData(dictionary, "microcalc_stage", value);
    EXPECT_EQ(value, "weight=0.1 levels=3");
    EXPECT_EQ(dictionary.GetKeys().size(), 1U);
  }
}

TEST_F(ImageFile, WriterRefusesToLoseAnything)
{
  const auto image = RandomImage<Image>(3, 3);
  EXPECT_TRUE(FailsWith("clip", [&] { WriteImage(m_Folder / "a.png", *image, {}); }));
  EXPECT_TRUE(FailsWith("clip", [&] { CheckImageOutput("a.jpg", PixelKind::Binary, {}); }));
  EXPECT_TRUE(FailsWith(".nrrd", [&] { CheckImageOutput("a.txt", PixelKind::Float, {}); }));

  WriteImage(m_Folder / "in.mhd", *image, {});
  const Mammogram source = ReadMammogram(m_Folder / "in.mhd", AnySpacing);
  EXPECT_TRUE(FailsWith("is the input", [&] { WriteImage(m_Folder / "." / "in.mhd", *image, source); }));
  EXPECT_TRUE(FailsWith("in.raw", [&] { WriteImage(m_Folder / "in.nhdr", *image, source); }));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(m_Folder), {}), 2);
  Save("in.nhdr", "");
  EXPECT_TRUE(FailsWith("in.raw", [&] { WriteImage(m_Folder / "in.nhdr", *image, source); }));
}

TEST_F(ImageFile, TruncatedFilesFail)
{
  const auto mask = RandomImage<Mask>(200, 100);
  for (const char * name : { "a.nrrd", "a.mha", "a.nii", "a.nii.gz", "a.tif", "a.png", "a.pgm" })
  {
    for (const bool compress : { false, true })
    {
      const auto path = m_Folder / name;
      WriteImage(path, *mask, {}, compress);
      std::filesystem::resize_file(path, std::filesystem::file_size(path) * 3 / 4);
      EXPECT_TRUE(FailsWith("truncated", [&] { ReadMammogram(path, AnySpacing); })) << name << ' ' << compress;
      std::filesystem::resize_file(path, 20);
      EXPECT_TRUE(FailsWith("truncated", [&] { ReadMammogram(path, AnySpacing); })) << name << " within its header";
    }
  }
}

TEST_F(ImageFile, PgmFollowsNetpbm)
{
  const auto read = [&](const std::string & bytes) {
    return PixelsOf(*ReadMammogram(Save("a", bytes), AnySpacing).image);
  };
  EXPECT_EQ(read("P5\n# note\n2 1\n255\n\n\xFF"), (std::vector<float>{ 10, 255 }));
  EXPECT_EQ(read("P5 1 2 65535 \x01\x02\xFF\x00"s), (std::vector<float>{ 258, 65280 }));
  EXPECT_EQ(read("P2\r\n3 1\r\n4095\r\n0 17\r\n4095"), (std::vector<float>{ 0, 17, 4095 }));
  EXPECT_TRUE(FailsWith("limit of 150 million", [&] { read("P5\n20000 20000\n255\n"); }));
  EXPECT_TRUE(FailsWith("damaged", [&] { read("P5\n-2 1\n255\nab"); }));
  EXPECT_TRUE(FailsWith("damaged", [&] { read("P5\n0 1\n255\nab"); }));
}

TEST_F(ImageFile, UnusableContentIsNamed)
{
  const auto nrrd = [&](const std::string & fields, const std::string & values) {
    return Save("a.nrrd", "NRRD0004\ntype: float\nencoding: ascii\n" + fields + "\n\n" + values + "\n");
  };
  EXPECT_TRUE(FailsWith("2 slices", [&] { ReadMammogram(nrrd("dimension: 3\nsizes: 1 1 2", "1 2")); }));
  EXPECT_TRUE(FailsWith("1 NaN", [&] { ReadMammogram(nrrd("dimension: 2\nsizes: 2 1", "1 nan")); }));
  const auto coarse = nrrd("dimension: 2\nsizes: 2 1\nspacings: 0.5 0.5", "1 2");
  EXPECT_TRUE(FailsWith("0.5 x 0.5 mm", [&] { ReadMammogram(coarse); }));
  EXPECT_EQ(ReadMammogram(coarse, { Spacing{ 0.05, 0.1 } }).image->GetSpacing()[1], 0.1);
  EXPECT_TRUE(FailsWith("2 x 1 pixels and its image 3 x 4", [&] { ReadMask(coarse, *RandomImage<Image>(3, 4)); }));
  EXPECT_THROW(ReadMammogram(Save("notes.txt", "words")), NotAnImage);
  EXPECT_TRUE(FailsWith("is empty", [&] { ReadMammogram(Save("a.dcm", "")); }));
  EXPECT_TRUE(FailsWith("No such file", [&] { ReadMammogram(m_Folder / "absent.png"); }));
}

TEST(SpacingText, TakesWhatPeopleType)
{
  for (const char * text : { "0.07", "0,07", " .07 mm", "7e-2" })
  {
    EXPECT_EQ(ParseSpacing(text).x, 0.07) << text;
    EXPECT_EQ(ParseSpacing(text).y, 0.07) << text;
  }
  for (const char * text : { "0.05,0.1", "0.050,0.1", "0,05;0,1", "0,05,0,1", "0.05 x 0.1", "0.05\\0.1" })
  {
    EXPECT_EQ(ParseSpacing(text).x, 0.05) << text;
    EXPECT_EQ(ParseSpacing(text).y, 0.1) << text;
  }
  for (const char * text : { "", "1", "70", "0", "-0.1", "nan", "0.1,0.1,0.1", "0.1 um", "0.00007" })
  {
    EXPECT_THROW(ParseSpacing(text), Error) << text;
  }
}
} // namespace
} // namespace microcalc
