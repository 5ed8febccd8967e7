#ifndef microcalc_ResultsFolder_h
#define microcalc_ResultsFolder_h

#include "batch/KeptFiles.h"
#include "support/FileLock.h"

#include <map>
#include <vector>

namespace microcalc
{
/** The start of the name of every file index and temporary file. */
constexpr const char * BookkeepingPrefix = ".microcalc-";

/** An output folder, held by one run of a command.
 *
 * A hidden file index in it lists the files that the command wrote, with their checksums. Only those are ever removed
 * or replaced, and only while nobody has changed them.
 */
class ResultsFolder
{
public:
  enum class Earlier : std::uint8_t
  {
    Replace,
    Keep ///< They describe other inputs.
  };

  /** Removes the command's earlier results, to make way for `files`, which are relative to the folder.
   * Throws Error, with nothing changed, if another run holds the folder, if someone else's file is in the way, or if
   * one of the `inputs` would be removed. Runs that have no `files` may hold it together, as `shared`. */
  ResultsFolder(std::filesystem::path                      folder,
                const std::string &                        command,
                const std::vector<std::string> &           files,
                const std::vector<std::filesystem::path> & inputs,
                const KeptFileObserver &                   onKept,
                bool                                       shared = false,
                Earlier                                    earlier = Earlier::Replace);

  /** Has `write` make one of the files at a temporary path, and puts it in place. Throws WriteError. */
  void
  Put(const std::string & file, const std::function<void(const std::filesystem::path &)> & write);
  void
  Put(const std::string & file, const std::string & content);

private:
  /** Removes a file, and its folder if that leaves it empty. */
  void
  Discard(const std::string & file, const std::string & checksum, const KeptFileObserver & onKept) const;

  std::filesystem::path m_Folder;
  std::filesystem::path m_FileIndex;
  std::filesystem::path m_TemporaryFolder;
  FileLock              m_Lock;
};

/** The content of each file, by its name. */
using NamedContents = std::map<std::string, std::string>;

/** Puts finished files in the place of a command's earlier results. Throws Error, as ResultsFolder does. */
void
ReplaceResults(const std::filesystem::path &              folder,
               const std::string &                        command,
               const NamedContents &                      files,
               const std::vector<std::filesystem::path> & inputs,
               const KeptFileObserver &                   onKept);

/** The checksum of each file that a file index lists, by its path in the folder. Version 0.1 recorded none, so those
 * are empty. Empty for a file that is no file index. */
std::map<std::string, std::string>
ReadFileIndex(const std::filesystem::path & fileIndex);
} // namespace microcalc

#endif
