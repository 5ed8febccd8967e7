#include "Scratch.h"

#include "batch/FolderSearch.h"
#include "batch/Planning.h"
#include "batch/ResultsFolder.h"

#include "itkMultiThreaderBase.h"

#include <csignal>
#include <sys/resource.h>

namespace microcalc
{
namespace
{
using Batch = Scratch;
using Names = std::vector<std::string>;

std::vector<TaskOutcome>
OutcomesOf(std::size_t                                               count,
           const WorkerOptions &                                     options,
           const std::function<std::string(std::size_t, unsigned)> & task)
{
  const Job job{ [&](const std::string & request, unsigned threads) { return task(std::stoul(request), threads); } };
  return CollectFromWorkers(
    job, count, [](std::size_t index) { return std::to_string(index); }, options, [](double) {});
}

TEST(Workers, AFailureCostsOneTask)
{
  const auto outcomes = OutcomesOf(12, { 2, 600 }, [](std::size_t index, unsigned) {
    const rlimit noCoreFile{};
    setrlimit(RLIMIT_CORE, &noCoreFile);
    switch (index)
    {
      case 1:
        throw Error("refused");
      case 3:
        std::abort();
      case 5:
        std::raise(SIGKILL);
        break;
      case 7:
        _exit(0);
      default:
        break;
    }
    return std::string(index * 100'000, 'a' + index);
  });
  for (const std::size_t index : { 0, 2, 4, 6, 8, 9, 10, 11 })
  {
    EXPECT_TRUE(outcomes[index].succeeded && outcomes[index].text == std::string(index * 100'000, 'a' + index))
      << index;
  }
  for (const auto & [index, words] : { std::pair(1, "refused"), { 3, "crashed" }, { 5, "memory" }, { 7, "crashed" } })
  {
    EXPECT_FALSE(outcomes[index].succeeded);
    EXPECT_NE(outcomes[index].text.find(words), std::string::npos) << outcomes[index].text;
  }
}

TEST(Workers, ATaskThatNeverEndsIsStopped)
{
  const auto outcomes =
    OutcomesOf(2, { 1, 1 }, [](std::size_t index, unsigned) { return index == 0 && pause() != 0 ? "" : "done"; });
  EXPECT_FALSE(outcomes[0].succeeded);
  EXPECT_NE(outcomes[0].text.find("--time-limit"), std::string::npos);
  EXPECT_EQ(outcomes[1].text, "done");
}

TEST(Workers, JobsAreTheTotal)
{
  for (const std::size_t count : { 1, 2, 3, 5 })
  {
    int threads = 0;
    for (const TaskOutcome & outcome : OutcomesOf(count, { 5, 600 }, [](std::size_t, unsigned given) {
           return std::to_string(given == itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads() ? given : 0);
         }))
    {
      threads += std::stoi(outcome.text);
    }
    EXPECT_EQ(threads, 5) << count;
  }
}

TEST_F(Batch, FoldersAreSortedAndLoopsEnd)
{
  for (const char * name : { "b/2", "b/10", "a", "c/x", ".git/config" })
  {
    Save(name, "");
  }
  std::filesystem::create_directory_symlink(m_Folder, m_Folder / "b" / "loop");
  Names found;
  for (const FoundFile & file : SearchFolder(m_Folder, "elsewhere"))
  {
    found.push_back(file.path.lexically_relative(m_Folder).string() + (file.whySkipped.empty() ? "" : " skipped"));
  }
  EXPECT_EQ(found, (Names{ ".git skipped", "a", "b/10", "b/2", "c/x" }));
}

TEST_F(Batch, NamesAreSafeAndUnique)
{
  Names inputs;
  for (const char * name : { "Jane/1-1.dcm",
                             "Mary/1-1.dcm",
                             "1-1-2.png",
                             "A.nii.gz",
                             "a.PNG",
                             "cases.csv.png",
                             "=$(x) é.png",
                             "007.png",
                             "..." })
  {
    inputs.push_back(Save(name, ""));
  }
  std::vector<Case> cases = ListCases(inputs, {});
  NameCases(cases, {});
  Names names;
  for (const Case & item : cases)
  {
    names.push_back(item.name);
  }
  EXPECT_EQ(names, (Names{ "1-1", "1-1-2", "1-1-2-2", "A", "a-2", "cases_csv", "x_", "case-007", "case" }));
}

TEST_F(Batch, ManifestsAreReadAsSpreadsheetsSaveThem)
{
  const auto image = Save("sub dir/é.pgm", "P2 2 1 255 1 2");
  const auto rows = ReadManifest(Save("m.csv",
                                      "\xEF\xBB\xBFOur study;;\r\n\r\nImage;SPACING;Roi;Label;Side;Note\r\n"
                                      "sub dir\\é.pgm;0,07;circle:1,0,1;Malignant;left;=1+1\r\n;;;\r\n"
                                      "other.png;NA;NA\r\n"));
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].ImagePath(), image);
  EXPECT_EQ(rows[0].Read({ Spacing{ 0.2, 0.2 }, true }).image->GetSpacing()[0], 0.07);
  EXPECT_EQ(rows[0].Region()->numbers, (std::vector<double>{ 1, 0, 1 }));
  EXPECT_EQ(rows[0].label + rows[0].side, "malignantL");
  EXPECT_EQ(rows[0].passedThrough.back(), std::make_pair(std::string("Note"), std::string("=1+1")));
  EXPECT_FALSE(rows[1].Region());
  EXPECT_TRUE(FailsWith("'image'", [&] { ReadManifest(Save("n.csv", "picture,label\na.png,benign\n")); }));
}

TEST_F(Batch, AManifestHasTheMissingValuesOfAnyTable)
{
  for (const std::string cell : { "NA", "#N/A", "nan", "?", "-" })
  {
    const ManifestRow row = ReadManifest(Save("m.csv", "image,patient\na.png," + cell + "\n")).at(0);
    EXPECT_EQ(row.patient, "") << cell;
  }
}

TEST_F(Batch, OneRunHoldsAFolderAndRemovesOnlyItsOwn)
{
  {
    ResultsFolder first(m_Folder, "analyze", { "a/result.json", "b/result.json", "cases.csv" }, {}, {});
    const auto    second = [&] { ResultsFolder(m_Folder, "analyze", {}, {}, {}); };
    // In a process of its own, as another run is.
    EXPECT_EXIT(std::_Exit(FailsWith("another run", second) ? 0 : 1), testing::ExitedWithCode(0), "");
    first.Put("a/result.json", "");
    first.Put("b/result.json", "");
  }
  Save("b/notes.txt", "");
  Save("cases.csv", "the user's");
  EXPECT_TRUE(FailsWith("cases.csv is there", [&] { ResultsFolder(m_Folder, "analyze", { "cases.csv" }, {}, {}); }));
  EXPECT_TRUE(
    FailsWith("own input", [&] { ResultsFolder(m_Folder, "analyze", {}, { m_Folder / "a/result.json" }, {}); }));
  EXPECT_TRUE(std::filesystem::exists(m_Folder / "a/result.json"));

  const ResultsFolder second(m_Folder, "analyze", {}, {}, {});
  Names               left;
  for (const FoundFile & file : SearchFolder(m_Folder, "elsewhere"))
  {
    left.push_back(file.path.lexically_relative(m_Folder));
  }
  EXPECT_EQ(left, (Names{ "b/notes.txt", "cases.csv" }));
  EXPECT_FALSE(std::filesystem::exists(m_Folder / "a"));
}

TEST_F(Batch, AFileIndexCannotReachOutsideItsFolder)
{
  const auto outside = Save("other/result.json", "");
  {
    const ResultsFolder made(m_Folder / "out", "analyze", {}, {}, {});
  }
  std::filesystem::create_directory_symlink(outside.parent_path(), m_Folder / "out/link");
  std::ofstream(m_Folder / "out/.microcalc-analyze", std::ios::app) << "../other/result.json\nlink/result.json\n"
                                                                    << outside.string() << '\n';
  const ResultsFolder again(m_Folder / "out", "analyze", {}, {}, {});
  EXPECT_TRUE(std::filesystem::exists(outside));
}
} // namespace
} // namespace microcalc
