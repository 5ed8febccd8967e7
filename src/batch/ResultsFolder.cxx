#include "batch/ResultsFolder.h"

#include "microcalc/Error.h"
#include "support/Files.h"
#include "support/Paths.h"

#include <cstring>
#include <fstream>

namespace microcalc
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * FileIndexTitle = "# Written by microcalc, which replaces these files on its next run here.";

/** Whether a file's place is truly inside the folder, whatever links or dots its name has. */
bool
StaysInside(const fs::path & folder, const fs::path & file)
{
  return file.is_relative() && (folder / file).parent_path() == Identity((folder / file).parent_path());
}

} // namespace

std::map<std::string, std::string>
ReadFileIndex(const fs::path & fileIndex)
{
  std::map<std::string, std::string> files;
  std::ifstream                      lines(fileIndex, std::ios::binary);
  if (std::string line; std::getline(lines, line) && line == FileIndexTitle)
  {
    while (std::getline(lines, line))
    {
      const std::size_t tab = line.find('\t');
      files[line.substr(0, tab)] = tab == std::string::npos ? "" : line.substr(tab + 1);
    }
  }
  return files;
}

ResultsFolder::ResultsFolder(fs::path                         folder,
                             const std::string &              command,
                             const std::vector<std::string> & files,
                             const std::vector<fs::path> &    inputs,
                             const KeptFileObserver &         onKept,
                             bool                             shared,
                             Earlier                          earlier)
{
  const auto      refuse = [&](const std::string & why) { return Error(folder.string() + ": " + why); };
  std::error_code failure;
  if (fs::create_directories(folder, failure); failure)
  {
    throw refuse("cannot be made a folder (" + failure.message() + "). Choose another.");
  }
  m_Folder = fs::canonical(folder);
  m_FileIndex = m_Folder / (BookkeepingPrefix + command);
  m_TemporaryFolder = m_FileIndex.string() + ".draft";
  m_Lock = LockFile(m_FileIndex.string() + ".lock", shared ? LockMode::TryShared : LockMode::Try);
  if (!m_Lock)
  {
    throw refuse("another run is writing here. Wait for it, or choose another folder.");
  }

  const auto written = ReadFileIndex(m_FileIndex);
  for (const std::string & file : files)
  {
    const fs::path parent = (m_Folder / file).parent_path();
    const bool     blocked = !StaysInside(m_Folder, file) || (IsPresent(parent) && !fs::is_directory(parent));
    if (blocked || (IsPresent(m_Folder / file) && (!written.contains(file) || fs::is_directory(m_Folder / file))))
    {
      throw refuse((blocked ? parent.filename().string() : file) +
                   " is there already, and is not from an earlier run. Move it, or choose another folder.");
    }
  }
  for (const fs::path & input : inputs)
  {
    if (!written.empty() && written.contains(Identity(input).lexically_relative(m_Folder).generic_string()))
    {
      throw refuse("this run would remove its own input, " + input.string() + ". Choose another folder.");
    }
  }
  for (const auto & [file, checksum] : written)
  {
    Discard(file, earlier == Earlier::Keep ? "" : checksum, onKept);
  }
  fs::remove_all(m_TemporaryFolder, failure);
  if (!(std::ofstream(m_FileIndex, std::ios::binary) << FileIndexTitle << std::endl))
  {
    throw WriteError(m_FileIndex, std::strerror(errno));
  }
}

void
ResultsFolder::Put(const std::string & file, const std::function<void(const fs::path &)> & write)
{
  const fs::path  temporary = m_TemporaryFolder / fs::path(file).filename();
  std::error_code failure;
  try
  {
    write(temporary);
    // Before the file, so that no file of ours is ever unlisted.
    if (!(std::ofstream(m_FileIndex, std::ios::app | std::ios::binary)
          << file + '\t' + ChecksumOfFile(temporary) << std::endl))
    {
      throw WriteError(m_FileIndex, std::strerror(errno));
    }
  }
  catch (const Error &)
  {
    fs::remove_all(m_TemporaryFolder, failure);
    throw;
  }
  fs::create_directories((m_Folder / file).parent_path(), failure);
  if (fs::rename(temporary, m_Folder / file, failure); failure)
  {
    throw WriteError(m_Folder / file, failure.message());
  }
  fs::remove(m_TemporaryFolder, failure);
}

void
ResultsFolder::Put(const std::string & file, const std::string & content)
{
  Put(file, [&](const fs::path & temporary) { WriteFileAtomically(temporary, content); });
}

void
ResultsFolder::Discard(const std::string & file, const std::string & checksum, const KeptFileObserver & onKept) const
{
  const fs::path  path = m_Folder / file;
  std::error_code failure;
  if (!StaysInside(m_Folder, file) || !IsPresent(path) || fs::is_directory(path, failure))
  {
    return;
  }
  if (checksum.empty() || ChecksumOfFile(path) != checksum)
  {
    KeepUnderAnotherName(path, onKept);
  }
  else if (fs::remove(path, failure); failure && IsPresent(path))
  {
    throw Error(path.string() + ": this earlier result cannot be removed (" + failure.message() +
                "). Choose another folder.");
  }
  if (path.parent_path() != m_Folder)
  {
    fs::remove(path.parent_path(), failure);
  }
}

void
ReplaceResults(const fs::path &              folder,
               const std::string &           command,
               const NamedContents &         files,
               const std::vector<fs::path> & inputs,
               const KeptFileObserver &      onKept)
{
  std::vector<std::string> names(files.size());
  std::transform(files.begin(), files.end(), names.begin(), [](const auto & file) { return file.first; });
  ResultsFolder held(folder, command, names, inputs, onKept);
  for (const auto & [name, content] : files)
  {
    held.Put(name, content);
  }
}
} // namespace microcalc
