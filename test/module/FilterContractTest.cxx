// What an ITK author expects of any filter.
#include "Images.h"

#include "itkBicubicBackgroundSubtractionImageFilter.h"
#include "itkBreastMaskImageFilter.h"
#include "itkCalciumProbabilityImageFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <set>

namespace
{
using namespace images;

template <template <typename, typename> class TFilter, bool VNeedsMm, typename TPixel = unsigned char>
struct Kind
{
  template <typename TInput>
  using From = TFilter<TInput, itk::Image<TPixel, TInput::ImageDimension>>;
  using Filter = From<Float>;
  static constexpr bool NeedsMm = VNeedsMm;
  static constexpr bool TakesBinary = std::is_same_v<Filter, itk::ClusterBlockImageFilter<Float, Binary>>;
  static constexpr bool CopiesOutside = std::is_same_v<Filter, itk::DWTEnhancementImageFilter<Float, Float>>;

  template <typename TImage = Float>
  static typename TImage::Pointer
  Input(int width = 203, int height = 171)
  {
    auto image = Tissue<TImage>(width, height, { 0.07, 0.09 }, Twelve());
    for (int pixel = 0; TakesBinary && pixel < width * height; ++pixel)
    {
      image->GetBufferPointer()[pixel] = image->GetBufferPointer()[pixel] > 1040 ? 7 : 0;
    }
    return image;
  }
};

template <typename TKind>
class FilterContract : public testing::Test
{};

using Kinds = testing::Types<Kind<itk::DWTEnhancementImageFilter, false, float>,
                             Kind<itk::BicubicBackgroundSubtractionImageFilter, false, float>,
                             Kind<itk::PercentileCandidateImageFilter, false>,
                             Kind<itk::CalciumProbabilityImageFilter, true, float>,
                             Kind<itk::AdaptiveCandidateImageFilter, true>,
                             Kind<itk::ClusterBlockImageFilter, true>,
                             Kind<itk::BreastMaskImageFilter, true>,
                             Kind<itk::MicrocalcificationSegmentationImageFilter, true>>;
TYPED_TEST_SUITE(FilterContract, Kinds, );

TYPED_TEST(FilterContract, PixelTypeStartIndexAndDimensionChangeNothing)
{
  const auto expected = Values(*Through<typename TypeParam::Filter>(TypeParam::Input()));
  ASSERT_NE(std::count(expected.begin(), expected.end(), 0), static_cast<long>(expected.size()));

  using Slice = itk::Image<short, 3>;
  const auto slice = TypeParam::template Input<Slice>();
  slice->SetRegions({ { { -5, 40, 3 } }, slice->GetLargestPossibleRegion().GetSize() });
  slice->SetSpacing(itk::Vector<double, 3>(std::array{ 0.07, 0.09, 1.0 }.data()));
  slice->SetOrigin(std::array{ 1.0, -2.0, 30.0 }.data());
  Slice::DirectionType turn;
  turn.Fill(0);
  turn(0, 1) = turn(1, 2) = turn(2, 0) = 1;
  slice->SetDirection(turn);

  const auto output = Through<typename TypeParam::template From<Slice>>(slice);
  EXPECT_EQ(Values(*output), expected);
  EXPECT_EQ(output->GetLargestPossibleRegion(), slice->GetLargestPossibleRegion());
  EXPECT_EQ(output->GetSpacing(), slice->GetSpacing());
  EXPECT_EQ(output->GetOrigin(), slice->GetOrigin());
  EXPECT_EQ(output->GetDirection(), turn);

  slice->SetRegions(Slice::SizeType{ { 4, 4, 2 } });
  slice->Modified();
  EXPECT_THROW(Through<typename TypeParam::template From<Slice>>(slice), itk::ExceptionObject);
}

TYPED_TEST(FilterContract, TakesAnySize)
{
  for (const int width : { 1, 2, 3, 5, 8, 31, 64, 65 })
  {
    for (const int height : { 1, 2, 3, 7, 66 })
    {
      const auto values = Values(*Through<typename TypeParam::Filter>(TypeParam::Input(width, height)));
      ASSERT_EQ(values.size(), static_cast<std::size_t>(width * height));
      EXPECT_TRUE(std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); }));
    }
  }
}

TYPED_TEST(FilterContract, ThreadsAndInstructionSetsChangeNoBit)
{
  const auto input = TypeParam::Input(731, 803); // Large enough to be given two threads.
  const auto with = [&](unsigned threads) {
    return Values(
      *Through<typename TypeParam::Filter>(input, [=](auto & filter) { filter.SetNumberOfWorkUnits(threads); }));
  };
  const auto expected = with(1);
  EXPECT_EQ(with(7), expected);
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(with(2), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TYPED_TEST(FilterContract, GivesTheSamePixelsForASmallRequest)
{
  const auto input = TypeParam::Input();
  const auto expected = Values(*Through<typename TypeParam::Filter>(input));
  const auto filter = TypeParam::Filter::New();
  filter->SetInput(input);
  filter->UpdateOutputInformation();
  filter->GetOutput()->SetRequestedRegion({ { { 90, 70 } }, { { 20, 20 } } });
  filter->Update();
  EXPECT_EQ(input->GetRequestedRegion(), input->GetLargestPossibleRegion());
  EXPECT_EQ(Values(*filter->GetOutput()), expected);
}

TYPED_TEST(FilterContract, StaysWithinAMask)
{
  const auto input = TypeParam::Input();
  const auto filter = TypeParam::Filter::New();
  filter->SetInput(input);
  for (const microcalc::RunLengthMask & region :
       { Boxes({ { 40, 30, 105, 140 }, { 105, 70, 180, 140 } }), microcalc::RunLengthMask() })
  {
    const auto mask = microcalc::MaskOf(region, *input);
    filter->SetMaskImage(mask);
    filter->Update();
    std::size_t changedInside = 0;
    for (std::size_t pixel = 0; pixel < input->GetBufferedRegion().GetNumberOfPixels(); ++pixel)
    {
      const bool changed = filter->GetOutput()->GetBufferPointer()[pixel] !=
                           (TypeParam::CopiesOutside ? input->GetBufferPointer()[pixel] : 0);
      ASSERT_TRUE(!changed || mask->GetBufferPointer()[pixel] != 0);
      changedInside += changed;
    }
    EXPECT_EQ(changedInside > 0, !region.empty());
  }
  filter->SetMaskImage(Painted(20, 20, 0.07, {}));
  EXPECT_THROW(filter->Update(), itk::ExceptionObject);
}

TYPED_TEST(FilterContract, ReportsProgressAndRunsOnlyWhenSomethingChanged)
{
  const auto         input = TypeParam::Input();
  const auto         filter = TypeParam::Filter::New();
  std::vector<float> progress;
  int                runs = 0;
  filter->AddObserver(itk::ProgressEvent(),
                      [&](const itk::EventObject &) { progress.push_back(filter->GetProgress()); });
  filter->AddObserver(itk::StartEvent(), [&](const itk::EventObject &) { ++runs; });
  filter->SetInput(input);
  filter->Update();
  filter->Update();
  EXPECT_EQ(runs, 1);
  ASSERT_GE(progress.size(), 2U);
  EXPECT_TRUE(std::is_sorted(progress.begin(), progress.end()));
  EXPECT_NEAR(progress.back(), 1, 1e-6);

  const auto first = Values(*filter->GetOutput());
  input->Modified();
  filter->Update();
  EXPECT_EQ(runs, 2);
  EXPECT_EQ(Values(*filter->GetOutput()), first);
}

TYPED_TEST(FilterContract, AbortsAndRecovers)
{
  const auto input = TypeParam::Input();
  const auto filter = TypeParam::Filter::New();
  filter->SetInput(input);
  const auto observer =
    filter->AddObserver(itk::ProgressEvent(), [&](const itk::EventObject &) { filter->AbortGenerateDataOn(); });
  EXPECT_THROW(filter->Update(), itk::ProcessAborted);
  filter->RemoveObserver(observer);
  filter->Update();
  EXPECT_EQ(Values(*filter->GetOutput()), Values(*Through<typename TypeParam::Filter>(input)));
}

TYPED_TEST(FilterContract, RefusesALostSpacingOnlyIfItNeedsOne)
{
  const auto input = TypeParam::Input();
  input->SetSpacing(0.5);
  if (TypeParam::NeedsMm)
  {
    EXPECT_THROW(Through<typename TypeParam::Filter>(input), itk::ExceptionObject);
  }
  else
  {
    EXPECT_EQ(Values(*Through<typename TypeParam::Filter>(input)),
              Values(*Through<typename TypeParam::Filter>(TypeParam::Input())));
  }
}

TYPED_TEST(FilterContract, PrintsItself)
{
  const auto         filter = TypeParam::Filter::New();
  std::ostringstream text;
  filter->Print(text);
  EXPECT_EQ(text.str().find(filter->GetNameOfClass()), 0U);
  EXPECT_NE(text.str().find("MaskImage: none"), std::string::npos);
}

TEST(SegmentationFilter, RunsAgainWhenASettingChanges)
{
  const auto filter = itk::MicrocalcificationSegmentationImageFilter<Float, Binary>::New();
  filter->SetInput(Tissue(200, 200, { 0.07, 0.07 }, Twelve()));
  filter->SetForegroundValue(3);
  filter->Update();
  const auto values = Values(*filter->GetOutput());
  EXPECT_EQ(std::set<double>(values.begin(), values.end()), (std::set<double>{ 0, 3 }));

  const auto time = filter->GetMTime();
  filter->SetMinimumObjects(3);
  EXPECT_EQ(filter->GetMTime(), time);
  filter->SetMinimumObjects(30);
  filter->Update();
  EXPECT_TRUE(microcalc::RunsOf(*filter->GetOutput()).empty());
}

TEST(PixelConversion, RoundsAndSaturates)
{
  using microcalc::ConvertPixel;
  EXPECT_EQ(ConvertPixel<unsigned char>(254.5F), 255);
  EXPECT_EQ(ConvertPixel<unsigned char>(300.0F), 255);
  EXPECT_EQ(ConvertPixel<unsigned char>(-3.0F), 0);
  EXPECT_EQ(ConvertPixel<short>(-2.5F), -3);
  EXPECT_EQ(ConvertPixel<short>(2.4F), 2);
  EXPECT_EQ(ConvertPixel<std::int64_t>(1e30F), std::numeric_limits<std::int64_t>::max());
  EXPECT_EQ(ConvertPixel<std::int64_t>(-1e30F), std::numeric_limits<std::int64_t>::lowest());
}
} // namespace
