#include "batch/CaseNames.h"

#include "io/Formats.h"
#include "io/ReviewedImages.h"
#include "microcalc/Table.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <fstream>
#include <set>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

/** Having no dots, it cannot be hidden, climb out of a folder or clash with a table. */
std::string
SafeStem(fs::path path)
{
  if (FormatNamedBy(path) != nullptr)
  {
    path = Lower(path.extension().string()) == ".gz" ? path.stem().stem() : path.stem();
  }
  std::string name;
  for (const char c : path.filename().string())
  {
    const bool plain = (c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
    if (plain || (!name.empty() && (c == '-' || c == '_' || name.back() != '_')))
    {
      name += plain || c == '-' ? c : '_';
    }
  }
  name.resize(std::min<std::size_t>(name.size(), 80));
  // A spreadsheet or pandas would take these for a number or a missing value.
  const bool misread = ParseNumber(name) || IsOneOf(Lower(name), { "na", "nan", "null", "none" });
  return name.empty() ? "case" : (misread ? "case-" : "") + name;
}

/** Gives each case that has no name that of an earlier one with its key. Each earlier one is claimed once. */
template <typename TKeyOf>
void
ClaimNames(std::vector<Case> & cases, std::multimap<std::string, std::string> namesByKey, const TKeyOf & keyOf)
{
  std::set<std::string> claimed;
  for (const Case & item : cases)
  {
    claimed.insert(item.name);
  }
  for (auto entry = namesByKey.begin(); entry != namesByKey.end();)
  {
    entry = entry->first.empty() || claimed.contains(entry->second) ? namesByKey.erase(entry) : std::next(entry);
  }
  for (Case & item : cases)
  {
    if (!item.name.empty() || namesByKey.empty())
    {
      continue;
    }
    if (const auto [found, end] = namesByKey.equal_range(keyOf(item)); found != end)
    {
      item.name = found->second;
      namesByKey.erase(found);
    }
  }
}
} // namespace

std::string
PlaceOf(const Case & item)
{
  return Digest(
    JoinWords({ Identity(item.row.ImagePath()).string(), item.instanceDigest, std::to_string(item.repeat) }, "\n"));
}

std::string
ContentOf(const Case & item)
{
  const fs::path  path = item.row.ImagePath();
  std::error_code failure;
  const auto      size = fs::is_regular_file(path, failure) ? fs::file_size(path, failure) : 0;
  std::string     sample = JoinWords({ SafeStem(path), std::to_string(size), std::to_string(item.repeat) }, "\n");
  // The header, and several whole rows from the middle, where the breast is.
  std::ifstream file(size > 0 ? path : "", std::ios::binary);
  for (const std::uintmax_t start : { std::uintmax_t{ 0 }, size / 2 })
  {
    std::string part(std::min<std::uintmax_t>(size - start, 32768), '\0');
    file.seekg(static_cast<std::streamoff>(start)).read(part.data(), static_cast<std::streamsize>(part.size()));
    sample += part;
  }
  // So small a file may be a detached header, which many images share.
  return size < 2048 ? "" : Digest(sample);
}

void
NameCases(std::vector<Case> & cases, const EarlierCases & earlier)
{
  std::map<std::string, unsigned> rowsOfImage;
  for (Case & item : cases)
  {
    item.repeat = rowsOfImage[Digest(item.row.ImagePath().lexically_normal().string())]++;
  }

  std::multimap<std::string, std::string> byPlace;
  std::multimap<std::string, std::string> byContent;
  std::multimap<std::string, std::string> byImage;
  std::multimap<std::string, std::string> byPath;
  // In lower case, since some file systems ignore it.
  std::set<std::string> taken;
  for (const auto & [name, known] : earlier)
  {
    byPlace.emplace(known.origin.place, name);
    byContent.emplace(known.origin.content, name);
    byImage.emplace(known.image, name);
    byPath.emplace(known.isFinished ? "" : known.path, name);
    taken.insert(known.isFinished ? Lower(name) : "");
  }
  ClaimNames(cases, std::move(byPlace), PlaceOf);
  ClaimNames(cases, std::move(byContent), ContentOf);
  ClaimNames(cases, std::move(byImage), [](const Case & item) { return item.row.image; });
  ClaimNames(
    cases, std::move(byPath), [](const Case & item) { return DigestOfPath(item.row.ImagePath(), item.repeat); });
  for (const Case & item : cases)
  {
    taken.insert(Lower(item.name));
  }

  std::map<std::string, unsigned> repeats;
  for (Case & item : cases)
  {
    item.isKnown = !item.name.empty();
    if (!item.isKnown)
    {
      const std::string stem = SafeStem(item.row.ImagePath());
      for (item.name = stem; !taken.insert(Lower(item.name)).second;)
      {
        item.name = stem + "-" + std::to_string(++repeats[Lower(stem)] + 1);
      }
    }
  }
}
} // namespace microcalc
