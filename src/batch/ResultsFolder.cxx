#include "batch/ResultsFolder.h"

#include "microcalc/Error.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <cstring>
#include <fstream>
#include <sys/file.h>
#include <thread>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * LedgerTitle = "# Written by microcalc, which replaces these files on its next run here.";

/** Whether a file's place is truly inside the folder, whatever links or dots its name has. */
bool
StaysInside(const fs::path & folder, const fs::path & file)
{
  return file.is_relative() && (folder / file).parent_path() == Identity((folder / file).parent_path());
}

/** Takes the lock if it can. Some cluster file systems have no locks, and must still be usable. */
bool
IsHeldByAnother(int file, bool shared)
{
  // The workers of a run that was just killed take a moment to end.
  for (int attempt = 0; attempt < 40; ++attempt)
  {
    if (flock(file, (shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    {
      return false;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
  return true;
}

/** What a killed run left half written. */
void
RemoveDrafts(const fs::path & folder)
{
  std::error_code ignored;
  for (const fs::path & path : std::vector<fs::path>(fs::directory_iterator(folder, ignored), {}))
  {
    if (StartsWith(path.filename().string(), BookkeepingPrefix) &&
        IsOneOf(path.extension().string(), { ".part", ".draft" }))
    {
      fs::remove_all(path, ignored);
    }
  }
}
} // namespace

std::set<std::string>
ReadLedger(const fs::path & ledger)
{
  std::set<std::string> files;
  std::ifstream         lines(ledger);
  if (std::string line; std::getline(lines, line) && line == LedgerTitle)
  {
    while (std::getline(lines, line))
    {
      files.insert(line);
    }
  }
  return files;
}

ResultsFolder::ResultsFolder(fs::path                         folder,
                             const std::string &              command,
                             const std::vector<std::string> & files,
                             const std::vector<fs::path> &    inputs,
                             bool                             shared)
  : m_Files(files)
{
  const auto refuse = [&](const std::string & why) { return Error(folder.string() + ": " + why); };
  const auto unwritable = [&] {
    return refuse(std::string("cannot be written to (") + std::strerror(errno) +
                  "). Check its permissions and free space.");
  };
  std::error_code failure;
  if (fs::create_directories(folder, failure); failure)
  {
    throw refuse("cannot be made a folder (" + failure.message() + "). Choose another.");
  }
  m_Folder = fs::canonical(folder);
  m_Ledger = m_Folder / (BookkeepingPrefix + command);
  m_Lock.reset(std::fopen(m_Ledger.c_str(), "a+e"));
  if (!m_Lock)
  {
    throw unwritable();
  }
  if (IsHeldByAnother(fileno(m_Lock.get()), shared))
  {
    throw refuse("another run is writing here. Wait for it, or choose another folder.");
  }

  const std::set<std::string> earlier = ReadLedger(m_Ledger);
  for (const std::string & file : files)
  {
    const fs::path parent = (m_Folder / file).parent_path();
    const bool     blocked = !StaysInside(m_Folder, file) || (IsPresent(parent) && !fs::is_directory(parent));
    if (blocked || (IsPresent(m_Folder / file) && (earlier.count(file) == 0 || fs::is_directory(m_Folder / file))))
    {
      throw refuse((blocked ? parent.filename().string() : file) +
                   " is there already, and is not from an earlier run. Move it, or choose another folder.");
    }
  }
  for (const fs::path & input : inputs)
  {
    if (!earlier.empty() && earlier.count(Identity(input).lexically_relative(m_Folder).string()) != 0)
    {
      throw refuse("this run would remove its own input, " + input.string() + ". Choose another folder.");
    }
  }
  Discard({ earlier.begin(), earlier.end() });
  RemoveDrafts(m_Folder);
  if (!Record(files))
  {
    throw unwritable();
  }
}

ResultsFolder::~ResultsFolder()
{
  const auto absent = [&](const std::string & file) { return !IsPresent(m_Folder / file); };
  if (const auto end = std::remove_if(m_Files.begin(), m_Files.end(), absent); end != m_Files.end())
  {
    Record({ m_Files.begin(), end });
  }
}

void
ResultsFolder::Discard(const std::vector<std::string> & files) const
{
  for (const std::string & file : files)
  {
    const fs::path  path = m_Folder / file;
    std::error_code failure;
    if (!StaysInside(m_Folder, file) || fs::is_directory(path, failure))
    {
      continue;
    }
    if (fs::remove(path, failure); failure && IsPresent(path))
    {
      throw Error(path.string() + ": this earlier result cannot be removed (" + failure.message() +
                  "). Choose another folder.");
    }
    if (path.parent_path() != m_Folder)
    {
      RemoveDrafts(path.parent_path());
      fs::remove(path.parent_path(), failure);
    }
  }
}

bool
ResultsFolder::Record(const std::vector<std::string> & files) const
{
  // In place, since the lock is on this very file.
  std::ofstream ledger(m_Ledger);
  ledger << LedgerTitle << '\n';
  for (const std::string & file : files)
  {
    ledger << file << '\n';
  }
  return ledger.flush().good();
}

void
ReplaceResults(const fs::path &              folder,
               const std::string &           command,
               const NamedContents &         files,
               const std::vector<fs::path> & inputs)
{
  std::vector<std::string> names(files.size());
  std::transform(files.begin(), files.end(), names.begin(), [](const auto & file) { return file.first; });
  const ResultsFolder held(folder, command, names, inputs);
  for (const auto & [name, content] : files)
  {
    WriteFileAtomically(folder / name, content);
  }
}
} // namespace microcalc
