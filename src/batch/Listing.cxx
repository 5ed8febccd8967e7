#include "batch/FolderSearch.h"
#include "batch/Planning.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <map>
#include <set>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

Case
CaseOfRow(ManifestRow row, const PlanOptions & options)
{
  Case item;
  item.row = std::move(row);
  try
  {
    if (item.row.image.empty())
    {
      throw Error("names no image. Fill in its `image` cell.");
    }
    item.candidates =
      item.row.candidates.empty() ? options.candidates : ResolvePath(item.row.folder, item.row.candidates);
    if (!options.search)
    {
      item.roi = item.row.roi.empty() ? options.roi : item.row.Region();
      item.mask = item.row.mask.empty() ? "" : ResolvePath(item.row.folder, item.row.mask);
    }
  }
  catch (const Error & error)
  {
    item.End(Status::Failed, error.what());
  }
  return item;
}

Case
CaseOfFile(const fs::path & path, const PlanOptions & options)
{
  ManifestRow row;
  row.image = path.string();
  return CaseOfRow(std::move(row), options);
}

void
AddManifest(const fs::path & path, const PlanOptions & options, bool alone, std::vector<Case> & cases)
{
  try
  {
    for (ManifestRow & row : ReadManifest(path))
    {
      cases.push_back(CaseOfRow(std::move(row), options));
    }
  }
  catch (const Error & error)
  {
    if (alone)
    {
      throw;
    }
    cases.emplace_back(CaseOfFile(path, options)).End(Status::Failed, error.what());
  }
}

void
AddFolder(const fs::path & path, const PlanOptions & options, std::vector<Case> & cases)
{
  const std::vector<FoundFile> files = SearchFolder(path, options.output);
  cases.reserve(cases.empty() ? files.size() : 0);
  for (const FoundFile & file : files)
  {
    Case & item = cases.emplace_back(CaseOfFile(file.path, options));
    item.inFolder = true;
    if (!file.whySkipped.empty())
    {
      item.End(Status::Skipped, file.whySkipped);
    }
  }
}
} // namespace

std::vector<Case>
ListCases(const std::vector<std::string> & inputs, const PlanOptions & options)
{
  // A slip of the keyboard must not cost the results that are in the output folder.
  std::error_code ignored;
  if (std::ranges::none_of(inputs, [&](const auto & input) { return fs::exists(input, ignored); }))
  {
    throw Error(ListBriefly(inputs) + ": no such file or folder. Check the path.");
  }
  std::vector<Case> cases;
  for (const std::string & input : inputs)
  {
    if (fs::is_directory(input, ignored))
    {
      AddFolder(input, options, cases);
    }
    else if (IsManifest(input))
    {
      AddManifest(input, options, inputs.size() == 1, cases);
    }
    else
    {
      cases.push_back(CaseOfFile(input, options));
    }
  }
  if (cases.empty())
  {
    throw Error(ListBriefly(inputs) + ": holds no files. Name a folder of mammograms.");
  }
  return cases;
}

std::vector<std::string>
NamedFiles(const std::vector<std::string> & inputs, const std::vector<Case> & cases)
{
  std::set<std::string> files(inputs.begin(), inputs.end());
  for (const Case & item : cases)
  {
    if (item.status == Status::Ok)
    {
      files.insert({ item.inFolder ? "" : item.row.ImagePath().string(),
                     item.mask.string(),
                     item.candidates.string(),
                     item.roi ? item.roi->file.string() : "" });
    }
  }
  files.erase("");
  return { files.begin(), files.end() };
}

void
KeepShard(std::vector<Case> & cases, Shard shard)
{
  // Dealt out by status, so that skipped files cannot leave one shard with most of the work.
  std::map<Status, std::size_t> dealt;
  std::vector<Case>             kept;
  for (Case & item : cases)
  {
    if (dealt[item.status]++ % shard.count == shard.number - 1)
    {
      kept.push_back(std::move(item));
    }
  }
  cases = std::move(kept);
}
} // namespace microcalc
