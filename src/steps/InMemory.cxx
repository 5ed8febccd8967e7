#include "steps/InMemory.h"

#include "batch/Running.h"
#include "io/Decoding.h"
#include "io/Text.h"
#include "microcalc/ItkBridge.h"
#include "table/Text.h"

namespace microcalc
{
Mammogram
AdoptImage(const Image::Pointer & image, const ReadOptions & options)
{
  const Pixels pixels = ViewOf(*image);
  if (!std::all_of(pixels.Row(0), pixels.Row(pixels.height), [](float value) { return std::isfinite(value); }))
  {
    throw Error("the image has NaN or infinite pixels. Set them to the background's value.");
  }
  Mammogram mammogram;
  mammogram.image = image;
  const Spacing own{ image->GetSpacing()[0], image->GetSpacing()[1] };
  if (options.spacing)
  {
    image->SetSpacing(std::array{ options.spacing->x, options.spacing->y, image->GetSpacing()[2] }.data());
    mammogram.spacingRule = GivenSpacingRule;
  }
  else if (IsPlausible(own))
  {
    mammogram.spacingRule = "the image's own";
  }
  else if (options.needsSpacing)
  {
    throw Error("the image has no pixel spacing that can be trusted (" + FormatFixed(own.x, 3) + " x " +
                FormatFixed(own.y, 3) + " mm). Give it in millimetres with --spacing, such as --spacing 0.07.");
  }
  return mammogram;
}

void
HeldRun::Add(const std::string & name, const Mammogram & mammogram, const AnalysisOptions & options)
{
  const CaseResult & result = results.emplace_back(AnalyzeMammogram(mammogram, options));
  Case &             item = cases.emplace_back();
  item.name = name;
  item.row.study = "study-1";
  item.row.side = mammogram.side;
  item.row.view = mammogram.view;
  item.summary = std::make_shared<const CaseSummary>(result);
}

Table
HeldRun::Tabulate(void (*rows)(const FinishedRun &, const RowSink &)) const
{
  Table table;
  rows({ cases, [&](const Case & item) { return results[&item - cases.data()]; } },
       [&](std::vector<std::string> cells) {
         if (table.columns.empty())
         {
           table.columns = std::move(cells);
         }
         else
         {
           table.Add(std::move(cells));
         }
       });
  return table;
}

std::string
DescribeScores(const Finding & finding)
{
  return text::Counted(finding.calcifications.size(), "calcification") + ", confidence " +
         FormatFixed(finding.confidence, 2) + ", malignancy " +
         (finding.malignancy ? FormatFixed(*finding.malignancy, 2) : "not scored") +
         (finding.form.empty() ? "" : "; likely " + finding.form + ", " + finding.distribution);
}
} // namespace microcalc
