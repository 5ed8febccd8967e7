#include "Outputs.h"
#include "Progress.h"

#include "datasets/Import.h"
#include "microcalc/Error.h"
#include "options/ReadingOptions.h"
#include "support/Text.h"

#include <iostream>

namespace microcalc::cli
{
namespace
{
void
PrintUnmatched(const Table & unmatched, const std::filesystem::path & file)
{
  std::map<std::string, std::vector<std::string>> byReason;
  for (const Table::Row & row : unmatched.rows)
  {
    byReason[row.cells[0]].push_back(row.cells[1]);
  }
  for (const auto & [reason, entries] : byReason)
  {
    std::cerr << reason << " (" << entries.size() << "): " << ListBriefly(entries) << '\n';
  }
  if (!byReason.empty())
  {
    std::cerr << file.string() << " lists them all.\n";
  }
}

int
RunImport(const Arguments & arguments)
{
  const std::string &                                              dataSet = arguments.operands[0];
  const std::map<std::string, Imported (*)(const ImportOptions &)> importers{ { "cbis-ddsm", ImportCbisDdsm },
                                                                              { "inbreast", ImportInbreast },
                                                                              { "mias", ImportMias } };
  if (!importers.contains(dataSet))
  {
    throw UsageError("the data set is cbis-ddsm, inbreast or mias, not " + Cite(dataSet));
  }
  const std::filesystem::path output = arguments.Text("output");
  if (FoldName(output.extension().string()) != ".csv")
  {
    throw UsageError("a manifest's name ends in .csv");
  }
  const auto unmatched = std::filesystem::path(output).replace_extension(".unmatched.csv");

  Progress      progress(arguments, "Matching");
  ImportOptions options;
  options.download = arguments.operands[1];
  options.manifestFolder = std::filesystem::absolute(output).parent_path();
  if (const auto spacing = ParseReadOptions(arguments).spacing)
  {
    if (spacing->x != spacing->y)
    {
      throw UsageError("--spacing takes one number here, since these data sets have square pixels");
    }
    options.spacingMm = spacing->x;
  }
  options.workers.jobs = arguments.Jobs();
  options.progress = progress.Observer();
  const Imported imported = importers.at(dataSet)(options);
  progress.Clear();

  ProtectInputs(output, imported.lists);
  ProtectOtherTables(output, imported.manifest.columns, "import " + dataSet);
  ProtectOtherTables(unmatched, imported.unmatched.columns, "import");
  WriteTable(unmatched, imported.unmatched);
  PrintUnmatched(imported.unmatched, unmatched);
  if (imported.manifest.rows.empty())
  {
    throw Error(options.download.string() + ": no listed case has its images here. Check that they are unpacked.");
  }
  WriteTable(output, imported.manifest);
  arguments.Note("Wrote " + output.string() + " with " + std::to_string(imported.manifest.rows.size()) + " rows.");
  return imported.failed ? ExitInputFailed : ExitSuccess;
}

const Registration importRegistration(
  { "import",
    "cbis-ddsm|inbreast|mias DIR",
    "Write a manifest for a public data set, as it was downloaded",
    "DIR holds the images, at any depth, and the data set's own lists: calc_case_description_*.csv for\n"
    "CBIS-DDSM, Info.txt for MIAS, and optionally INbreast.csv. Whatever is left out goes, with the\n"
    "reason, into a second table whose name ends in .unmatched.csv.",
    "microcalc import mias all-mias -o mias.csv",
    { { "output,o", "MANIFEST", "the CSV to write" },
      { "spacing", "MM", "the pixel size (default: 0.07 for INbreast, 0.2 for mini-MIAS, else 0.05)" } },
    RunImport });
} // namespace
} // namespace microcalc::cli
