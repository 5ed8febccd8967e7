#include "ViewerState.h"

#include "results/Findings.h"
#include "microcalc/detail/ItkBridge.h"
#include "stages/NamedStages.h"
#include "support/Text.h"

namespace microcalc::viewer
{
namespace
{
struct ShownStage
{
  const char *             title;
  std::vector<std::string> stages;
};

const std::vector<ShownStage> ShownStages{ { "Findings", {} },
                                           { "Enhanced", { "enhance" } },
                                           { "Background subtracted", { "enhance", "subtract-background" } },
                                           { "Candidates", { "enhance", "candidates" } },
                                           { "After the cluster rule", { "segment" } } };

int
Cycled(int place, std::size_t count)
{
  return (place + static_cast<int>(count)) % static_cast<int>(count);
}
} // namespace

ViewerState::ViewerState(const Mammogram & mammogram, AnalysisOptions options, const std::optional<Roi> & roi)
  : m_Mammogram(mammogram)
  , m_Image(*mammogram.image)
  , m_Options(std::move(options))
{
  Mark(roi);
}

void
ViewerState::Mark(const std::optional<Roi> & roi)
{
  AnalysisOptions options = m_Options;
  options.roi = roi ? MaskOf(RoiShape(*roi, m_Mammogram), m_Image) : nullptr;
  m_Analysis = Analyze(m_Mammogram, options);
  m_Options = options;
  m_RoiText = roi ? roi->text : "";
  m_Finding = roi ? 1 : 0;
  m_Layer = ComputeLayer();
}

void
ViewerState::StepStage(int by)
{
  m_Stage = Cycled(m_Stage + by, ShownStages.size());
  m_Layer = ComputeLayer();
}

void
ViewerState::StepFinding(int by)
{
  m_Finding = Cycled(m_Finding + by, m_Analysis.findings.size() + 1);
}

std::optional<Box>
ViewerState::MarkedBox() const
{
  return m_Options.roi ? std::optional(BoundingBox(RunsOf(*m_Options.roi))) : std::nullopt;
}

const Finding *
ViewerState::Chosen() const
{
  return m_Finding == 0 ? nullptr : &m_Analysis.findings[m_Finding - 1];
}

std::string
ViewerState::Caption() const
{
  std::vector<std::string> lines{ "Stage " + std::to_string(m_Stage + 1) + " of " + std::to_string(ShownStages.size()) +
                                  ": " + ShownStages[m_Stage].title };
  if (const Finding * finding = Chosen())
  {
    lines.push_back((m_RoiText.empty()
                       ? "Finding " + std::to_string(m_Finding) + " of " + std::to_string(m_Analysis.findings.size())
                       : "ROI " + m_RoiText) +
                    ": " + DescribeScores(*finding));
    for (const std::string & reason : Describe(finding->malignancy.value_or(0), finding->reasons))
    {
      lines.push_back("  " + reason);
    }
  }
  else
  {
    lines.push_back(Counted(m_Analysis.findings.size(), "finding") +
                    (m_Analysis.suspicion ? ", suspicion " + FormatFixed(*m_Analysis.suspicion, 2) : ""));
  }
  if (!m_Analysis.message.empty())
  {
    lines.push_back(m_Analysis.message);
  }
  lines.emplace_back(ResearchNotice);
  return JoinWords(lines, "\n");
}

ViewerState::Layer
ViewerState::ComputeLayer() const
{
  Layer layer{ &m_Image, m_Stage == 0 ? CalcificationPixels(m_Analysis) : RunLengthMask() };
  // As in Analyze(), only the paper's method works within the ROI.
  const Mask::ConstPointer roi = m_Options.segmentation.Detector().searches ? nullptr : m_Options.roi;
  for (const std::string & name : ShownStages[m_Stage].stages)
  {
    const StageOutput output = StageNamed(name).run(
      { *layer.image, m_Options.segmentation, name == "enhance" ? nullptr : roi, m_Options.threads });
    if (const auto * mask = std::get_if<Mask::Pointer>(&output))
    {
      return { &m_Image, RunsOf(**mask) };
    }
    layer.image = std::get<Image::Pointer>(output);
  }
  return layer;
}
} // namespace microcalc::viewer
