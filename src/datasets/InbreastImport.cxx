#include "datasets/Import.h"

#include "microcalc/Error.h"
#include "support/Pattern.h"
#include "support/Text.h"

#include <set>

namespace microcalc
{
namespace
{
struct InbreastListing
{
  std::string date;
  std::string birads;
  std::string density;
};

/** By the number that starts each file's name. */
std::map<std::string, InbreastListing>
ReadInbreastList(const std::filesystem::path & path)
{
  const Table                            table = ReadTable(path, { "File Name", "Bi-Rads" });
  std::map<std::string, InbreastListing> listed;
  for (const Table::Row & row : table.rows)
  {
    listed[row.cells[table.Require("File Name")]] = { table.Text(row, "Acquisition date"),
                                                      table.Text(row, "Bi-Rads"),
                                                      table.Text(row, "ACR") };
  }
  return listed;
}

/** With no dates, the studies of a patient who has two of one view cannot be told apart. */
void
ClearAmbiguousStudies(Table & manifest)
{
  std::set<std::vector<std::string>> views;
  std::set<std::string>              ambiguous;
  for (const Table::Row & row : manifest.rows)
  {
    const std::string & study = manifest.Text(row, "study");
    const bool isRepeat = !views.insert({ study, manifest.Text(row, "side"), manifest.Text(row, "view") }).second;
    ambiguous.insert(isRepeat && study == manifest.Text(row, "patient") ? study : "");
  }
  for (Table::Row & row : manifest.rows)
  {
    std::string & study = row.cells[manifest.Require("study")];
    study = ambiguous.contains(study) ? "" : study;
  }
}
} // namespace

Imported
ImportInbreast(const ImportOptions & options)
{
  Imported imported;
  imported.manifest = Table({ "image", "spacing", "patient", "study", "side", "view", "birads", "density" });
  const auto                             files = DownloadedFiles(options.download);
  std::map<std::string, InbreastListing> listed;
  for (const auto & file : files)
  {
    if (Lower(file.filename().string()) == "inbreast.csv")
    {
      listed = ReadInbreastList(file);
      imported.lists.push_back(file.string());
    }
  }
  const Pattern pattern(R"((\d{8})_([0-9a-f]{16})_mg_([lr])_(cc|ml|fb)_anon\.(\w+))");
  for (const auto & file : files)
  {
    const std::string name = Lower(file.filename().string());
    const auto        parts = pattern.Match(name);
    if (parts.empty())
    {
      if (name.ends_with(".dcm"))
      {
        imported.List("not named as INbreast names its images", options.Relative(file));
      }
      continue;
    }
    if (parts[5] != "dcm" && !options.spacingMm)
    {
      imported.List("a converted copy, which needs --spacing", options.Relative(file));
      continue;
    }
    // With a letter first, no spreadsheet takes it for a number.
    const std::string       patient = "p" + parts[2];
    const InbreastListing & listing = listed[parts[1]];
    imported.manifest.Add({ options.Relative(file),
                            FormatNumber(options.spacingMm.value_or(0.07)),
                            patient,
                            listing.date.empty() ? patient : patient + '-' + listing.date,
                            parts[3] == "l" ? "L" : "R",
                            parts[4] == "ml" ? "MLO" : (parts[4] == "cc" ? "CC" : "FB"),
                            listing.birads,
                            listing.density });
  }
  ClearAmbiguousStudies(imported.manifest);
  return imported;
}
} // namespace microcalc
