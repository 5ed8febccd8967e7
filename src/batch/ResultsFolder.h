#ifndef microcalc_ResultsFolder_h
#define microcalc_ResultsFolder_h

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace microcalc
{
/** The start of the name of every ledger and draft. */
constexpr const char * BookkeepingPrefix = ".microcalc-";

/** An output folder, held by one run of a command.
 *
 * A hidden ledger in it lists the files that the command wrote. Only those are ever removed or replaced.
 */
class ResultsFolder
{
public:
  /** Removes the command's earlier results, to make way for `files`, which are relative to the folder.
   * Throws Error, with nothing changed, if another run holds the folder, if someone else's file is in the way, or if
   * one of the `inputs` would be removed. Runs that have no `files` may hold it together, as `shared`. */
  ResultsFolder(std::filesystem::path                      folder,
                const std::string &                        command,
                const std::vector<std::string> &           files,
                const std::vector<std::filesystem::path> & inputs,
                bool                                       shared = false);

  /** Takes the files that were never written off the ledger. */
  ~ResultsFolder();

  ResultsFolder(const ResultsFolder &) = delete;
  ResultsFolder &
  operator=(const ResultsFolder &) = delete;

private:
  /** Removes files, and their folder if that leaves it empty. */
  void
  Discard(const std::vector<std::string> & files) const;

  /** Returns whether the ledger now lists just these. */
  bool
  Record(const std::vector<std::string> & files) const;

  std::filesystem::path                            m_Folder;
  std::filesystem::path                            m_Ledger;
  std::vector<std::string>                         m_Files;
  std::unique_ptr<std::FILE, int (*)(std::FILE *)> m_Lock{ nullptr, std::fclose };
};

/** The content of each file, by its name. */
using NamedContents = std::map<std::string, std::string>;

/** Puts finished files in the place of a command's earlier results. Throws Error, as ResultsFolder does. */
void
ReplaceResults(const std::filesystem::path &              folder,
               const std::string &                        command,
               const NamedContents &                      files,
               const std::vector<std::filesystem::path> & inputs);

/** The files that a ledger lists, relative to its folder. Empty for any other file. */
std::set<std::string>
ReadLedger(const std::filesystem::path & ledger);
} // namespace microcalc

#endif
