#include "table/RowStream.h"

#include "support/Files.h"
#include "table/TableFormats.h"

#include <ostream>

namespace microcalc
{
Table
CollectRows(const RowSource & source)
{
  Table table;
  source([&](std::vector<std::string> cells) {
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

void
WriteRows(const std::filesystem::path & path, const RowSource & source)
{
  if (IsArff(path))
  {
    WriteTable(path, CollectRows(source));
    return;
  }
  StreamFileAtomically(path, [&](std::ostream & file) {
    source([&](const std::vector<std::string> & cells) { file << FormatCsvRow(cells); });
  });
}
} // namespace microcalc
