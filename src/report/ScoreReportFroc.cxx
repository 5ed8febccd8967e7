#include "report/ScoreReport.h"

#include "microcalc/Table.h"
#include "preview/PerformancePlots.h"
#include "preview/Plot.h"
#include "support/Text.h"

namespace microcalc
{
namespace
{
Table
MarksTable(const Froc & froc)
{
  Table table({ "case", "kind", "roi", "label", "cluster", "confidence", "malignancy" });
  for (const Mark & mark : froc.Marks())
  {
    const SavedCase & item = mark.image->Searched() != nullptr ? *mark.image->Searched() : *mark.image->cases.front();
    std::vector<std::string> cells{ item.name, "false", "", "" };
    if (mark.lesion != nullptr)
    {
      cells = { item.name, mark.finding != nullptr ? "found" : "missed", mark.lesion->roi, mark.lesion->label };
    }
    if (mark.finding != nullptr)
    {
      cells.insert(cells.end(),
                   { std::to_string(mark.finding - item.result.analysis.findings.data() + 1),
                     FormatNumber(mark.finding->confidence),
                     FormatNumber(mark.finding->malignancy) });
    }
    table.Add(std::move(cells));
  }
  return table;
}

Table
FrocTable(const std::vector<FrocPoint> & curve)
{
  Table table({ "confidence", "lesions_found", "sensitivity", "false_clusters", "false_per_image" });
  std::for_each(curve.begin() + 1, curve.end(), [&](const FrocPoint & point) {
    table.Add({ FormatNumber(point.confidence),
                FormatNumber(point.lesionsFound),
                FormatNumber(point.sensitivity),
                FormatNumber(point.falseClusters),
                FormatNumber(point.falsePerImage) });
  });
  return table;
}

Plot
DrawFroc(const Froc & froc, const std::string & title)
{
  const Axis rateAxis{ "False positives per image", 0.01, 10, true };
  const auto curve = froc.Curve();
  // The curve steps only where the number of false positives does, and steps of under 1% would not show.
  Values rates{ rateAxis.least };
  for (const FrocPoint & point : curve)
  {
    if (point.falsePerImage > 1.01 * rates.back() && point.falsePerImage <= rateAxis.most)
    {
      rates.push_back(point.falsePerImage);
    }
  }
  rates.push_back(std::min(rateAxis.most, 1.2 * rates.back()));
  const auto estimates = froc.SensitivitiesWithin(rates);
  Plot       plot(title, rateAxis, Axis{ "Sensitivity" });
  for (const auto & [label, part] : { std::pair("Sensitivity", &Estimate::value),
                                      std::pair("Upper end of the 95% interval", &Estimate::high),
                                      std::pair("Lower end", &Estimate::low) })
  {
    std::vector<Point> points;
    for (std::size_t index = 0; index + 1 < rates.size(); ++index)
    {
      points.push_back({ rates[index], estimates[index].*part });
      points.push_back({ rates[index + 1], estimates[index].*part });
    }
    plot.AddCurve(label, std::move(points));
  }
  return plot;
}
} // namespace

void
ReportFroc(const Froc & froc, double confidence, ScoreReport & report)
{
  const Values &    rates = FrocRates;
  const auto        curve = froc.Curve();
  const auto        estimates = froc.SensitivitiesWithin(rates);
  const FrocPoint & chosen = PointFrom(curve, confidence);
  const std::string title = "FROC: " + Counted(froc.LesionCount(), "lesion") + ", " +
                            Counted(froc.ImageCount(), froc.CountsOnNormals() ? "normal image" : "image");
  auto & json = report.summary["froc"] = { { "lesions", froc.LesionCount() },
                                           { "images", froc.ImageCount() },
                                           { "false_counted_on", froc.CountsOnNormals() ? "normal" : "abnormal" },
                                           { "min_confidence", confidence },
                                           { "lesions_found", std::lround(chosen.lesionsFound) },
                                           { "sensitivity", chosen.sensitivity },
                                           { "false_per_image", chosen.falsePerImage } };
  report.lines.push_back(title);
  report.lines.push_back("  from confidence " + FormatNumber(confidence) + ": " + FormatNumber(chosen.lesionsFound) +
                         " found, with " + FormatFixed(chosen.falsePerImage, 2) + " false positives per image");
  for (std::size_t index = 0; index < rates.size() && froc.LesionCount() > 0; ++index)
  {
    const FrocPoint & point = PointWithin(curve, rates[index]);
    json["points"].push_back({ { "false_per_image", rates[index] },
                               { "lesions_found", std::lround(point.lesionsFound) },
                               { "sensitivity", IntervalJson(estimates[index]) },
                               { "confidence", point.confidence } });
    report.lines.push_back("  within " + FormatFixed(rates[index], 2) +
                           " per image: " + FormatNumber(point.lesionsFound) + " found, sensitivity " +
                           FormatEstimate(estimates[index]) +
                           (&point == curve.data() ? "" : ", from confidence " + FormatFixed(point.confidence, 3)));
  }
  if (!froc.CountsOnNormals())
  {
    report.caveats.emplace_back("There are no normal images, so the clusters beside the lesions count as false.");
  }
  report.files["froc.csv"] = FormatCsv(FrocTable(curve));
  report.files["marks.csv"] = FormatCsv(MarksTable(froc));
  if (froc.LesionCount() > 0)
  {
    const Plot plot = DrawFroc(froc, title);
    report.files["froc.png"] = plot.Png();
    report.files["froc.svg"] = plot.Svg();
  }
}
} // namespace microcalc
