#include "paper/Sheet.h"

#include "microcalc/Analysis.h"
#include "support/Text.h"

#include <algorithm>

namespace microcalc
{
namespace
{
constexpr std::array<const char *, 3> PublishedColumns{ "paper_omi_db", "paper_ddsm", "paper_mias" };
constexpr std::array<const char *, 3> PublishedHeadings{ "Paper: OMI-DB", "Paper: DDSM", "Paper: MIAS" };

constexpr const char * PageStart = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Alam et al. 2019, reproduced</title>
<style>
body { font: 15px/1.45 sans-serif; color: #1e1e1e; max-width: 76em; margin: 2em auto; padding: 0 1em }
p { max-width: 52em }
h2 { margin-top: 2em }
table { border-collapse: collapse }
th, td { padding: .25em .8em; border-bottom: 1px solid #ddd; text-align: left; white-space: nowrap }
.ours, .paper { text-align: right; font-variant-numeric: tabular-nums }
.paper { background: #f4f4f4 }
small { color: #666 }
img { max-width: 100%; margin: 1em 1em 0 0; vertical-align: top }
</style>
<h1>Alam, Denton and Zwiggelaar 2019, reproduced</h1>
<p>The paper's experiments on these data sets, with its published values on grey. No patient is on both sides of a
split, and no case is dropped for being badly segmented. As in the paper, &plusmn; is the standard deviation between
repeats of the ten folds, which shows only the luck of the folds. The uncertainty of a figure is the 95% interval in
brackets, from a bootstrap over patients.</p>
)";

std::string
HtmlElement(const std::string & tag, const std::string & html, const std::string & style = {})
{
  return "<" + tag + (style.empty() ? "" : " class=\"" + style + "\"") + ">" + html + "</" + tag + ">";
}

std::string
SheetValueHtml(const SheetValue & cell)
{
  const auto text = [&](double value) { return FormatFixed(value, cell.decimals); };
  if (std::isnan(cell.value))
  {
    return "&ndash;";
  }
  if (const double unit = std::pow(10, -cell.decimals); cell.value > 0 && cell.value < unit / 2 && std::isnan(cell.low))
  {
    return "&lt; " + text(unit);
  }
  return text(cell.value) + (std::isnan(cell.deviation) ? "" : " &plusmn; " + text(cell.deviation)) +
         (std::isnan(cell.low) ? ""
                               : " " + HtmlElement("small", "(" + text(cell.low) + " to " + text(cell.high) + ")"));
}

std::string
SheetTableHtml(const Sheet & sheet, const Names & cohorts)
{
  const bool published = std::ranges::any_of(sheet.rows, [](auto & row) { return row.published != Published(); });
  const auto line = [&](const char * tag, const Names & keys, const Names & ours, const auto & paper) {
    std::string html;
    for (const std::string & key : keys)
    {
      html += HtmlElement(tag, EscapeHtml(key));
    }
    for (const std::string & cell : ours)
    {
      html += HtmlElement(tag, cell, "ours");
    }
    for (const auto & cell : paper)
    {
      html += published ? HtmlElement(tag, EscapeHtml(cell), "paper") : "";
    }
    return HtmlElement("tr", html) + '\n';
  };
  Names headings(cohorts.size());
  std::transform(cohorts.begin(), cohorts.end(), headings.begin(), EscapeHtml);
  std::string html = line("th", sheet.keyColumns, headings, PublishedHeadings);
  for (const Sheet::Row & row : sheet.rows)
  {
    Names ours(row.ours.size());
    std::transform(row.ours.begin(), row.ours.end(), ours.begin(), SheetValueHtml);
    html += line("td", row.keys, ours, row.published);
  }
  return HtmlElement("table", html) + HtmlElement("p", "<a href=\"" + sheet.name + ".csv\">" + sheet.name + ".csv</a>");
}
} // namespace

Table
SheetTable(const Sheet & sheet, const Names & cohorts)
{
  Table table(sheet.keyColumns);
  for (const std::string & cohort : cohorts)
  {
    // The prefix keeps a data set called "features" from clashing with a key.
    for (const char * suffix : { "", "_sd", "_low", "_high" })
    {
      table.columns.push_back("ours_" + cohort + suffix);
    }
  }
  table.columns.insert(table.columns.end(), PublishedColumns.begin(), PublishedColumns.end());
  for (const Sheet::Row & row : sheet.rows)
  {
    Names cells = row.keys;
    for (const SheetValue & cell : row.ours)
    {
      for (const double value : { cell.value, cell.deviation, cell.low, cell.high })
      {
        cells.push_back(FormatNumber(value));
      }
    }
    cells.insert(cells.end(), row.published.begin(), row.published.end());
    table.Add(std::move(cells));
  }
  return table;
}

std::string
SheetsPage(const std::vector<Sheet> & sheets, const Names & cohorts)
{
  std::string html = PageStart + HtmlElement("p", std::string(ResearchNotice) + " microcalc " MICROCALC_VERSION);
  for (const Sheet & sheet : sheets)
  {
    html += '\n' + HtmlElement("h2", EscapeHtml(sheet.title)) + HtmlElement("p", EscapeHtml(sheet.note)) + '\n';
    html += sheet.rows.empty() ? "" : SheetTableHtml(sheet, cohorts);
    for (const auto & picture : sheet.pictures)
    {
      html += "<img src=\"" + EscapeHtml(picture.first) + "\" alt=\"" + EscapeHtml(sheet.title) + "\">";
    }
  }
  return html + "\n</html>\n";
}
} // namespace microcalc
