#include "io/ReviewedImages.h"

#include "microcalc/Table.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"

#include <set>
#include <utility>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

class ReviewedRun
{
public:
  explicit ReviewedRun(const fs::path & folder)
    : m_Folder(Identity(folder))
  {
    if (IsPresent(folder / "cases.csv") && IsPresent(folder / CaseListName))
    {
      const Table cases = ReadTable(folder / "cases.csv", { "case" }, TableText::AnyBytes);
      const Table list = ReadTable(folder / CaseListName, { "case" }, TableText::AnyBytes);
      for (const Table::Row & row : cases.rows)
      {
        m_Images[cases.Text(row, "case")] = cases.Text(row, "image");
      }
      for (const Table::Row & row : list.rows)
      {
        m_Digests.insert(list.Text(row, "path"));
      }
    }
  }

  /** The results do not say which folder a relative path starts from, but can tell the right one. */
  void
  Place(ManifestRow & row, const std::string & name) const
  {
    const auto found = m_Images.find(name);
    if (found == m_Images.end() || ResolvePath({}, found->second).filename() != row.image)
    {
      return;
    }
    row.image = found->second;
    for (fs::path start : { Identity(row.folder / "."), m_Folder, fs::current_path() })
    {
      for (fs::path last; start != last; last = std::exchange(start, start.parent_path()))
      {
        if (const fs::path image = ResolvePath(start, row.image); m_Digests.contains(DigestOfPath(image, 0)))
        {
          row.image = image.string();
          return;
        }
      }
    }
  }

private:
  fs::path                           m_Folder;
  std::map<std::string, std::string> m_Images;
  std::set<std::string>              m_Digests;
};
} // namespace

std::string
DigestOfPath(const fs::path & image, unsigned repeat)
{
  return Digest(Identity(image).string() + '\n' + std::to_string(repeat));
}

void
FindReviewedImages(std::vector<ManifestRow> & rows)
{
  std::map<std::string, ReviewedRun> runs;
  for (ManifestRow & row : rows)
  {
    std::map<std::string, std::string> cells;
    for (const auto & [name, cell] : row.passedThrough)
    {
      cells[FoldName(name)] = cell;
    }
    if (cells.contains("decision") && !cells["results"].empty())
    {
      runs.try_emplace(cells["results"], ResolvePath(row.folder, cells["results"]))
        .first->second.Place(row, cells["case"]);
    }
  }
}
} // namespace microcalc
