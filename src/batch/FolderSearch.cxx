#include "batch/FolderSearch.h"

#include "batch/CaseStore.h"
#include "batch/ResultsFolder.h"
#include "support/Paths.h"

#include <map>
#include <set>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * EarlierResult = "is a result of an earlier run.";

struct FolderWalk
{
  fs::path                 output;
  std::set<std::string>    visited{};
  std::map<fs::path, bool> results{}; ///< What the file indexs list, and whether it is in this run's output.
  std::vector<FoundFile>   found{};

  void
  Visit(const fs::path & folder)
  {
    const fs::path identity = Identity(folder);
    if (!visited.insert(identity.string()).second)
    {
      return;
    }
    std::error_code          failure;
    std::vector<std::string> entries;
    for (const fs::directory_entry & entry : fs::directory_iterator(folder, failure))
    {
      if (!entry.path().filename().string().starts_with(BookkeepingPrefix))
      {
        entries.push_back(entry.path().filename().string());
      }
      else if (entry.path().extension().empty())
      {
        for (const auto & [file, checksum] : ReadFileIndex(entry.path()))
        {
          results[identity / file] = identity == output;
        }
      }
    }
    if (failure)
    {
      found.push_back({ folder, "" });
    }
    std::ranges::sort(entries);
    for (const std::string & name : entries)
    {
      Consider(folder / name, identity / name);
    }
  }

  void
  Consider(const fs::path & path, const fs::path & identity)
  {
    const auto      result = results.find(identity);
    std::error_code ignored;
    if (path.filename().string().starts_with(".") && identity != output)
    {
      found.push_back({ path, "is hidden. Name it to have it analyzed." });
    }
    else if (fs::is_directory(path, ignored))
    {
      Visit(path);
    }
    else if (IsCaseOutput(identity))
    {
      if (identity.parent_path().parent_path() != output)
      {
        found.push_back({ path, EarlierResult });
      }
    }
    else if (identity != output && (result == results.end() || !result->second))
    {
      found.push_back({ path, result == results.end() ? "" : EarlierResult });
    }
  }
};
} // namespace

std::vector<FoundFile>
SearchFolder(const fs::path & folder, const fs::path & output)
{
  FolderWalk walk{ Identity(output) };
  walk.Visit(folder);
  return std::move(walk.found);
}
} // namespace microcalc
