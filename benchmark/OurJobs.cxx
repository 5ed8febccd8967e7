// The toolkit's filters and library calls, timed one to a process so that each has its own peak of memory.
#include "Jobs.h"

#include "itkBicubicBackgroundSubtractionImageFilter.h"
#include "itkBreastMaskImageFilter.h"
#include "itkClusterBlockImageFilter.h"
#include "itkClusterFeatureCalculator.h"
#include "itkClusterLabelMapFilter.h"
#include "itkDWTEnhancementImageFilter.h"
#include "itkMicrocalcificationSegmentationImageFilter.h"
#include "itkPercentileCandidateImageFilter.h"
#include "learning/Examples.h"
#include "learning/FeatureChoice.h"
#include "learning/Learners.h"
#include "microcalc/Analysis.h"
#include "microcalc/Reading.h"

#include <cstring>
#include <hwy/targets.h>
#include <sstream>

namespace microcalc::benchmark
{
namespace
{
using CalcificationMap = itk::CalcificationLabelMap<Image::ImageDimension>;
using FindingMap = itk::FindingLabelMap<Image::ImageDimension>;
using Segmenter = itk::MicrocalcificationSegmentationImageFilter<Image, Mask>;
using Grouper = itk::ClusterLabelMapFilter<CalcificationMap>;

// The operands of a job on images are the spacing, and then the files.
ReadOptions
GivenSpacing(const Operands & operands)
{
  return { ParseSpacing(operands.at(0)) };
}

Image::Pointer
ImageOf(const Operands & operands, std::size_t place = 1)
{
  return ReadMammogram(operands.at(place), GivenSpacing(operands)).image;
}

/** A new filter for each call, so that its output is allocated each time, as the peers' are. */
template <typename TFilter, typename TSetUp>
typename TFilter::Pointer
TimeFilter(const typename TFilter::InputImageType * input, const TSetUp & setUp)
{
  return Timed([&] {
    auto filter = TFilter::New();
    filter->SetInput(input);
    setUp(*filter);
    filter->Update();
    return filter;
  });
}

template <typename TFilter>
void
TimeWithDefaults(const Operands & operands)
{
  TimeFilter<TFilter>(ImageOf(operands), [](TFilter &) {});
}

void
TimePercentiles(const Operands & operands)
{
  const Image::Pointer difference = ImageOf(operands, 2);
  const auto           filter = TimeFilter<itk::PercentileCandidateImageFilter<Image, Mask>>(
    ImageOf(operands), [&](auto & one) { one.SetDifferenceImage(difference); });
  PrintMarkedPixels(*filter->GetOutput());
}

void
TimeClusterRule(const Operands & operands)
{
  const Mask::Pointer candidates = ReadBinaryImage(operands.at(1), GivenSpacing(operands)).mask;
  PrintMarkedPixels(*TimeFilter<itk::ClusterBlockImageFilter<Mask, Mask>>(candidates, [](auto &) {})->GetOutput());
}

void
TimeSegmentation(const Operands & operands, Method method)
{
  const auto filter = TimeFilter<Segmenter>(ImageOf(operands), [&](Segmenter & one) { one.SetMethod(method); });
  PrintMarkedPixels(*filter->GetOutput());
}

CalcificationMap::Pointer
Segmented(const Image * image)
{
  const auto segmenter = itk::MicrocalcificationSegmentationImageFilter<Image, CalcificationMap>::New();
  segmenter->SetInput(image);
  segmenter->Update();
  return segmenter->GetOutput();
}

void
TimeGrouping(const Operands & operands)
{
  TimeFilter<Grouper>(Segmented(ImageOf(operands)), [](Grouper &) {});
}

void
TimeFeatures(const Operands & operands, FeatureSet set)
{
  const Image::Pointer image = ImageOf(operands);
  const auto           grouper = Grouper::New();
  grouper->SetInput(Segmented(image));
  grouper->Update();
  Timed([&] {
    auto calculator = itk::ClusterFeatureCalculator<FindingMap, Image>::New();
    calculator->SetLabelMap(grouper->GetOutput());
    calculator->SetImage(image);
    calculator->SetPaperFeaturesOnly(set == FeatureSet::Paper);
    calculator->Compute();
    return calculator;
  });
  std::cout << "result: " << grouper->GetOutput()->GetNumberOfLabelObjects() << " findings\n";
}

/** The least that a filter can do: read each pixel and write one, on all cores. */
void
TimeCopy(const Operands & operands, bool intoNewMemory)
{
  const Image::Pointer image = ImageOf(operands);
  const auto           size = image->GetBufferedRegion().GetSize();
  const Threads        threads;
  const auto           copyTo = [&](const Plane & plane) {
    const std::size_t pixels = size[0] * size[1];
    threads.For(threads.Count(), [&](std::size_t part) {
      const std::size_t begin = pixels * part / threads.Count();
      const std::size_t end = pixels * (part + 1) / threads.Count();
      std::memcpy(plane.data + begin, image->GetBufferPointer() + begin, sizeof(float) * (end - begin));
    });
    return plane.data[0];
  };
  const auto allocate = [&] { return Plane(static_cast<int>(size[0]), static_cast<int>(size[1])); };
  if (intoNewMemory)
  {
    Timed([&] { return copyTo(allocate()); });
    return;
  }
  const Plane used = allocate();
  copyTo(used);
  Timed([&] { return copyTo(used); });
}

/** Reads and analyzes each file in turn. */
void
TimeAnalysis(const Operands & operands)
{
  const std::size_t calcifications = Timed([&] {
    std::size_t count = 0;
    for (std::size_t place = 1; place < operands.size(); ++place)
    {
      for (const Finding & finding : Analyze(*ImageOf(operands, place)).findings)
      {
        count += finding.calcifications.size();
      }
    }
    return count;
  });
  std::cout << "result: " << calcifications << " calcifications\n";
}

/** The second file holds the calcifications of one finding. */
void
TimeMarkedFinding(const Operands & operands)
{
  const Image::Pointer image = ImageOf(operands);
  AnalysisOptions      options;
  options.calcifications = ReadMask(operands.at(2), *image);
  const Analysis analysis = Timed([&] { return Analyze(*image, options); });
  std::cout << "result: " << analysis.findings.at(0).calcifications.size() << " calcifications\n";
}

/** Differs if any pixel, or any bit of a feature or a score, does. */
std::size_t
HashOf(const Analysis & analysis)
{
  std::ostringstream text;
  text << std::hexfloat << analysis.suspicion.value_or(-1);
  for (const Finding & finding : analysis.findings)
  {
    text << finding.confidence << finding.malignancy.value_or(-1);
    for (const double feature : finding.features)
    {
      text << feature;
    }
    for (const Calcification & calcification : finding.calcifications)
    {
      for (const Run & run : calcification.pixels)
      {
        text << ' ' << run.y << ' ' << run.begin << ' ' << run.end;
      }
    }
  }
  return std::hash<std::string>()(text.str());
}

void
ListTargets(const Operands &)
{
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    std::cout << hwy::TargetName(target) << '\n';
  }
}

/** The last operand names the instruction set. */
void
TimeTarget(const Operands & operands)
{
  for (const auto target : hwy::SupportedAndGeneratedTargets())
  {
    if (operands.back() == hwy::TargetName(target))
    {
      hwy::SetSupportedTargetsForTest(target);
    }
  }
  const Image::Pointer image = ImageOf(operands);
  AnalysisOptions      options;
  options.minConfidence = 0;
  const Analysis analysis = Timed([&] { return Analyze(*image, options); });
  std::cout << "result: " << analysis.findings.size() << " findings, hash " << std::hex << HashOf(analysis) << '\n';
}

void
ListLearners(const Operands &)
{
  for (const Learner & learner : Learners())
  {
    std::cout << learner.name << '\n';
  }
}

/** The operands are a learner and a table. */
void
TimeLearner(const Operands & operands)
{
  const Learner * learner = FindLearner(operands.at(0));
  if (learner == nullptr)
  {
    throw Error("there is no learner " + operands[0]);
  }
  const Examples examples(ReadFeatureTable(operands.at(1)), "");
  const Dataset  data = examples.Take(ChooseFeatures(examples, {}, learner));
  Timed([&] {
    Training training(data, Threads());
    return learner->Fit(training);
  });
}
} // namespace
} // namespace microcalc::benchmark

int
main(int argc, char ** argv)
{
  using namespace microcalc;
  using namespace microcalc::benchmark;
  return RunJob({ { "nothing", [](const Operands &) {} },
                  { "copy", [](const Operands & operands) { TimeCopy(operands, false); } },
                  { "copy-to-new", [](const Operands & operands) { TimeCopy(operands, true); } },
                  { "read", [](const Operands & operands) { Timed([&] { return ImageOf(operands); }); } },
                  { "enhance", TimeWithDefaults<itk::DWTEnhancementImageFilter<Image, Image>> },
                  { "background", TimeWithDefaults<itk::BicubicBackgroundSubtractionImageFilter<Image, Image>> },
                  { "percentiles", TimePercentiles },
                  { "cluster-rule", TimeClusterRule },
                  { "breast", TimeWithDefaults<itk::BreastMaskImageFilter<Image, Mask>> },
                  { "adaptive", TimeWithDefaults<itk::AdaptiveCandidateImageFilter<Image, Mask>> },
                  { "segment-paper", [](const Operands & operands) { TimeSegmentation(operands, Method::Paper); } },
                  { "segment", [](const Operands & operands) { TimeSegmentation(operands, Method::Adaptive); } },
                  { "group", TimeGrouping },
                  { "features-paper", [](const Operands & operands) { TimeFeatures(operands, FeatureSet::Paper); } },
                  { "features", [](const Operands & operands) { TimeFeatures(operands, FeatureSet::Full); } },
                  { "analyze", TimeAnalysis },
                  { "marked", TimeMarkedFinding },
                  { "targets", ListTargets },
                  { "target", TimeTarget },
                  { "learners", ListLearners },
                  { "fit", TimeLearner } },
                argc,
                argv);
}
