#include "KeyFile.h"

#include "Outputs.h"
#include "options/Command.h"

#include "batch/KeptFiles.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <set>

namespace microcalc::cli
{
namespace fs = std::filesystem;

Table
KeyTable(const std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  Table table(
    { "case", "patient", "study", "patient_id", "accession", "date", "study_uid", "series_uid", "instance_uid" });
  for (const Case & item : cases)
  {
    const ImageHeader & header = headers[table.rows.size()];
    std::string         date = header.studyDate;
    table.Add({ item.name,
                item.row.patient,
                item.row.study,
                header.patientId,
                header.accession,
                date.size() == 8 ? date.insert(6, "-").insert(4, "-") : date,
                header.studyUid,
                header.seriesUid,
                header.instanceUid });
  }
  return table;
}

void
CheckKeyFile(const fs::path & path, const fs::path & results, const std::vector<std::string> & filesOfRun)
{
  if (Lower(path.extension().string()) != ".csv" || fs::is_directory(path) ||
      std::ranges::any_of(filesOfRun, [&](auto & file) { return Identity(results / file) == Identity(path); }))
  {
    throw UsageError("--key takes a .csv file of its own, not " + Cite(path.string()));
  }
  ProtectOtherTables(path, KeyTable({}, {}).columns, "analyze --key");
}

void
WriteKeyFile(const fs::path & path, const Table & key)
{
  const std::string text = FormatCsv(key);
  if (fs::is_regular_file(path))
  {
    const auto linesOf = [](std::string_view rest) {
      std::set<std::string_view> lines;
      while (!rest.empty())
      {
        lines.insert(TakeLine(rest));
      }
      return lines;
    };
    const std::string earlier = ReadBytes(path, MaxTableBytes);
    const auto        before = linesOf(earlier);
    const auto        now = linesOf(text);
    if (!std::includes(now.begin(), now.end(), before.begin(), before.end()))
    {
      KeepUnderAnotherName(path, NoteKeptFile);
    }
  }
  WriteFileAtomically(path, text);
  std::error_code unsupported;
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, unsupported);
}
} // namespace microcalc::cli
