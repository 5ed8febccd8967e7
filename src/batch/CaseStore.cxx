#include "batch/CaseStore.h"

#include "results/ResultJson.h"
#include "batch/Numbering.h"
#include "batch/ResultsFolder.h"
#include "kernels/BuildId.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Files.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace microcalc
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CaseOrigin, place, content)

namespace
{
namespace fs = std::filesystem;

constexpr int RecordVersion = 1;

/** A record's first line. The second is the result. */
struct CaseRecord
{
  int                                version = RecordVersion;
  std::string                        key;
  std::string                        resultChecksum;
  CaseStore::Names                   asked;
  std::map<std::string, std::string> checksums; ///< Of the files that were written.
  CaseOrigin                         origin{};  ///< Empty in a record of version 0.1.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CaseRecord, version, key, resultChecksum, asked, checksums, origin)

fs::path
RecordsIn(const fs::path & folder)
{
  return folder / (std::string(BookkeepingPrefix) + "cases");
}

/** Empty for one that is absent, damaged or of another version. */
std::optional<CaseRecord>
ReadRecord(const fs::path & path, std::string * result = nullptr)
{
  std::ifstream file(path, std::ios::binary);
  std::string   line;
  if (!std::getline(file, line))
  {
    return std::nullopt;
  }
  try
  {
    const auto record = nlohmann::json::parse(line).get<CaseRecord>();
    const bool whole =
      result == nullptr || (std::getline(file, *result, '\0') && Checksum(*result) == record.resultChecksum);
    return whole && record.version == RecordVersion ? std::optional(record) : std::nullopt;
  }
  catch (const nlohmann::json::exception &)
  {
    return std::nullopt;
  }
}

/** Whether a file holds no more than its replacement does, as when a power cut has emptied it or cut it short. */
bool
AddsNothingTo(const fs::path & file, const fs::path & replacement)
{
  const std::string old = ReadBytes(file, SIZE_MAX);
  const std::string made = IsPresent(replacement) ? ReadBytes(replacement, SIZE_MAX) : "";
  return old == made || (made.starts_with(old) && !old.ends_with("\n"));
}

/** Where files must be moved one by one, result.json is the sign that the others are there. */
std::vector<std::string>
InOrderOfWriting(const CaseRecord & record)
{
  std::vector<std::string> files;
  for (const auto & [file, checksum] : record.checksums)
  {
    files.insert(file == ResultJsonName ? files.end() : files.begin(), file);
  }
  return files;
}

/** Where one case is kept, held against other processes for as long as this lives. */
class CasePlace
{
public:
  CasePlace(const fs::path & output, const std::string & name)
    : folder(output / name)
    , record(RecordsIn(output) / name)
    , temporary(RecordsIn(output) / (name + ".draft"))
  {
    fs::create_directories(RecordsIn(output));
    // Cases share 4,096 lock files, since one cannot be removed safely.
    m_Lock = LockFile(RecordsIn(output) / (".lock-" + Digest(name).substr(0, 3)), LockMode::Wait);
    RemoveTemporary();
  }

  CasePlace(const CasePlace &) = delete;
  CasePlace &
  operator=(const CasePlace &) = delete;

  ~CasePlace() { RemoveTemporary(); }

  /** Throws Error if a file of one of these names is there and is not ours. */
  void
  CheckFree(const CaseStore::Names & files) const
  {
    const auto refuse = [](const fs::path & name) {
      throw Error(
        "its results cannot be written: " + name.string() +
        " is in the output folder already, and is not from an earlier run. Move it, or choose another folder.");
    };
    if (IsPresent(folder) && !fs::is_directory(fs::symlink_status(folder)))
    {
      refuse(folder.filename());
    }
    const auto earlier = ReadRecord(record);
    for (const std::string & file : files)
    {
      // A power cut may empty a record, which still shows that the case was ours.
      const bool isFolder = !fs::path(file).has_extension();
      const bool ours =
        earlier ? (isFolder ? earlier->asked.contains(file) : earlier->checksums.contains(file)) : IsPresent(record);
      if (IsPresent(folder / file) && (!ours || isFolder != fs::is_directory(fs::symlink_status(folder / file))))
      {
        refuse(folder.filename() / file);
      }
    }
  }

  /** Removes the files on record and those in the way of the temporary files, and the folder if that leaves it empty.
   */
  void
  Clear(const CaseRecord & made, const KeptFileObserver & onKept) const
  {
    if (!fs::is_directory(fs::symlink_status(folder)))
    {
      return;
    }
    CaseRecord both = ReadRecord(record).value_or(CaseRecord());
    both.checksums.insert(made.checksums.begin(), made.checksums.end());
    const auto      files = InOrderOfWriting(both);
    std::error_code ignored;
    std::for_each(files.rbegin(), files.rend(), [&](const fs::path & name) {
      // At most one folder down, and never through a link.
      const fs::path parent = folder / name.parent_path().filename();
      const fs::path file = parent / name.filename();
      if (name.has_parent_path() && (name.parent_path().filename() == ".." || fs::is_symlink(parent)))
      {
        return;
      }
      if (fs::is_regular_file(file) && ChecksumOfFile(file) != both.checksums[name.generic_string()] &&
          !AddsNothingTo(file, temporary / name))
      {
        KeepUnderAnotherName(file, onKept);
      }
      fs::remove(file, ignored);
      fs::remove(name.has_parent_path() ? parent : "", ignored);
    });
    fs::remove(folder, ignored);
  }

  /** The record goes first, so that no file of ours is ever unlisted. It counts only once its files are all there. */
  void
  Publish(const CaseRecord & made, const std::string & result, const KeptFileObserver & onKept) const
  {
    WriteFileAtomically(temporary / "record", nlohmann::json(made).dump() + '\n' + result);
    Clear(made, onKept);
    fs::rename(temporary / "record", record);
    if (!made.checksums.empty() && !IsPresent(folder))
    {
      fs::rename(temporary, folder);
      return;
    }
    for (const std::string & file : InOrderOfWriting(made))
    {
      fs::create_directories((folder / file).parent_path());
      fs::rename(temporary / file, folder / file);
    }
  }

  const fs::path folder;
  const fs::path record;
  const fs::path temporary;

private:
  void
  RemoveTemporary() const
  {
    std::error_code ignored;
    fs::remove_all(temporary, ignored);
  }

  FileLock m_Lock;
};

std::string
DescribeAnalysis(const AnalysisOptions & options)
{
  return JoinWords({ BuildId(),
                     DescribeMeasurement(options.segmentation),
                     FormatNumber(options.minConfidence),
                     options.model ? Digest(options.model->Bytes()) : "embedded" });
}
} // namespace

CaseStore::CaseStore(fs::path folder, const BatchOptions & options, Names files)
  : m_Folder(std::move(folder))
  , m_Reading(options.reading)
  , m_Settings(DescribeAnalysis(options.analysis) + options.modelFile.stem().string())
  , m_Files(std::move(files))
{}

bool
CaseStore::IsEmpty() const
{
  return !IsPresent(RecordsIn(m_Folder));
}

std::string
CaseStore::KeyOf(const Case & item) const
{
  return Digest(
    JoinWords({ m_Settings, item.name, item.row.side, item.row.view, StampOfInputs(item, m_Reading) }, { "\0", 1 }));
}

std::string
CaseStore::Reusable(const Case & item) const
{
  std::string result;
  const auto  record = ReadRecord(RecordsIn(m_Folder) / item.name, &result);
  const auto  intact = [&](const auto & file) {
    return ChecksumOfFile(m_Folder / item.name / file.first) == file.second;
  };
  const bool finished = record && record->key == KeyOf(item) &&
                        std::includes(record->asked.begin(), record->asked.end(), m_Files.begin(), m_Files.end()) &&
                        std::ranges::all_of(record->checksums, intact);
  return finished ? result : "";
}

std::string
CaseStore::Make(const Case & item, const Maker & make, const KeptFileObserver & onKept) const
{
  // Before the image is read, so that a change while it is being read is noticed next time.
  CaseRecord made{ RecordVersion, KeyOf(item), {}, m_Files, {}, { PlaceOf(item), ContentOf(item) } };
  try
  {
    const CasePlace place(m_Folder, item.name);
    if (const auto earlier = ReadRecord(place.record); earlier && earlier->key == made.key)
    {
      made.asked.insert(earlier->asked.begin(), earlier->asked.end());
    }
    if (!made.asked.empty())
    {
      place.CheckFree(made.asked);
    }
    fs::create_directory(place.temporary);
    std::string result = make(place.temporary, made.asked);
    made.resultChecksum = Checksum(result);
    for (const fs::directory_entry & file : fs::recursive_directory_iterator(place.temporary))
    {
      if (file.is_regular_file())
      {
        made.checksums[file.path().lexically_relative(place.temporary).generic_string()] = ChecksumOfFile(file);
      }
    }
    place.Publish(made, result, onKept);
    return result;
  }
  catch (const fs::filesystem_error & error)
  {
    if (!error.path1().string().starts_with(RecordsIn(m_Folder).string()))
    {
      throw;
    }
    throw WriteError(m_Folder / item.name, error.code().message());
  }
}

CaseResult
CaseStore::Load(const Case & item) const
{
  const fs::path path = RecordsIn(m_Folder) / item.name;
  std::string    result;
  return ParseResult(ReadRecord(path, &result) ? result : "", path.string());
}

void
CaseStore::RemoveTemporary(const Case & item) const
{
  if (IsPresent(RecordsIn(m_Folder) / (item.name + ".draft")))
  {
    const CasePlace place(m_Folder, item.name);
  }
}

std::size_t
CaseStore::Count() const
{
  std::error_code absent;
  return std::count_if(fs::directory_iterator(RecordsIn(m_Folder), absent), {}, [](const fs::directory_entry & entry) {
    return !entry.path().filename().string().contains('.');
  });
}

EarlierCases
ReadEarlierCases(const fs::path & folder)
{
  EarlierCases    cases;
  std::error_code absent;
  for (const fs::directory_entry & entry : fs::directory_iterator(RecordsIn(folder), absent))
  {
    if (const auto record = entry.is_regular_file() ? ReadRecord(entry.path()) : std::nullopt)
    {
      cases[entry.path().filename().string()] = { record->origin, "", true };
    }
  }
  ReadNumbers(folder, cases);
  return cases;
}

bool
IsCaseOutput(const fs::path & file)
{
  const fs::path folder = file.parent_path();
  const auto     record = ReadRecord(RecordsIn(folder.parent_path()) / folder.filename());
  return record && record->checksums.contains(file.filename().string());
}

std::string
StampOfInputs(const Case & item, const ReadOptions & reading)
{
  const Roi     roi = item.roi.value_or(Roi());
  const Spacing given = reading.spacing.value_or(Spacing{ 0, 0 });
  return JoinWords({ FileStamp(item.row.ImagePath()),
                     FileStamp(item.mask),
                     FileStamp(item.candidates),
                     FileStamp(roi.file),
                     roi.text,
                     item.row.spacing,
                     FormatNumber(given.x),
                     FormatNumber(given.y),
                     reading.overrideSpacing ? "for all" : "",
                     std::to_string(static_cast<int>(reading.polarity)) },
                   "\n");
}
} // namespace microcalc
