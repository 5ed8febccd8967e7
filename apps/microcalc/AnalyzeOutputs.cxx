#include "AnalyzeOutputs.h"

#include "results/ResultJson.h"
#include "results/ResultTables.h"
#include "export/Crops.h"
#include "export/StudyReports.h"
#include "export/SegmentFile.h"
#include "preview/AnalysisPreview.h"
#include "report/Report.h"
#include "support/Files.h"
#include "support/Text.h"
#include "io/ImageWriter.h"
#include "microcalc/detail/ItkBridge.h"
#include "stages/NamedStages.h"

namespace microcalc::cli
{
namespace
{
namespace fs = std::filesystem;

struct FinishedCase
{
  const Case &                      item;
  const Mammogram &                 mammogram;
  const Analysis &                  analysis;
  const std::string &               json;
  const AnalysisOptions &           options;
  const std::optional<Provenance> & provenance;
};

/** A file in each case's folder. The word is the one that --write takes. */
struct CaseOutput
{
  const char * word;
  const char * file;
  enum : std::uint8_t
  {
    Usual,
    OnRequest,
    Dicom,     ///< It needs a DICOM source, and names the patient, so it too is written only on request.
    ValidDicom ///< The same, and readers refuse it if it refers to an invalid UID.
  } when;
  void (*write)(const fs::path &, const FinishedCase &);
};

struct RunOutput
{
  const char * word;
  const char * file;
  void (*write)(const fs::path &, const FinishedRun &);
};

void
WriteCaseJson(const fs::path & path, const FinishedCase & done)
{
  WriteFileAtomically(path, done.json);
}

void
WriteCasePreview(const fs::path & path, const FinishedCase & done)
{
  DrawAnalysis(done.mammogram, done.analysis, done.item.name).Save(path);
}

void
WriteCaseReport(const fs::path & path, const FinishedCase & done)
{
  WriteReportPart(path, done.mammogram, done.analysis, done.json);
}

Mask::Pointer
BreastMaskOf(const FinishedCase & done)
{
  return MaskOf(done.analysis.breast, *done.mammogram.image);
}

void
WriteCaseBreast(const fs::path & path, const FinishedCase & done)
{
  WriteImage(path, *BreastMaskOf(done), done.mammogram, true);
}

void
WriteCaseProbability(const fs::path & path, const FinishedCase & done)
{
  const auto run = [&](const char * stage, const Image & image, const Mask::Pointer & mask) {
    return std::get<Image::Pointer>(StageNamed(stage).run({ image, done.options.segmentation, mask, 1 }));
  };
  const Image::Pointer enhanced = run("enhance", *done.mammogram.image, nullptr);
  WriteImage(path, *run("probability", *enhanced, BreastMaskOf(done)), done.mammogram, true);
}

void
WriteCaseCadReport(const fs::path & path, const FinishedCase & done)
{
  WriteCadReport(path, { { done.mammogram.path, &done.analysis } }, false, done.provenance.value());
}

void
WriteCaseSegmentation(const fs::path & path, const FinishedCase & done)
{
  WriteDicomSegmentation(path, done.mammogram, done.analysis, done.provenance.value());
}

void
WriteCaseCapture(const fs::path & path, const FinishedCase & done)
{
  // A case's name is its folder's own, and would make equal results differ.
  const Canvas picture =
    DrawAnalysis(done.mammogram, done.analysis, JoinWords({ done.mammogram.side, done.mammogram.view }, " "));
  WriteSecondaryCapture(path, done.mammogram, picture.Rgb(), picture.Width(), done.provenance.value());
}

template <auto Write>
void
WriteFindings(const fs::path & path, const FinishedCase & done)
{
  Write(path, done.mammogram, done.analysis);
}

template <auto Tabulate, typename TSource>
void
WriteRunTable(const fs::path & path, const TSource & source)
{
  WriteRows(path, [&](const RowSink & add) { Tabulate(source, add); });
}

constexpr CaseOutput CaseOutputs[] = {
  { "json", ResultJsonName, CaseOutput::Usual, WriteCaseJson },
  { "preview", "preview.png", CaseOutput::Usual, WriteCasePreview },
  { "mask", "calcifications.seg.nrrd", CaseOutput::Usual, WriteFindings<WriteSegmentFile> },
  { "report", ReportPartName, CaseOutput::Usual, WriteCaseReport },
  { "probability", "probability.nrrd", CaseOutput::OnRequest, WriteCaseProbability },
  { "breast", "breast.nrrd", CaseOutput::OnRequest, WriteCaseBreast },
  { "crops", "crops", CaseOutput::OnRequest, WriteFindings<WriteCrops> },
  { "review", ReviewPartName, CaseOutput::OnRequest, WriteFindings<WriteReviewPart> },
  { "sr", "cad-sr.dcm", CaseOutput::ValidDicom, WriteCaseCadReport },
  { "seg", "seg.dcm", CaseOutput::Dicom, WriteCaseSegmentation },
  { "capture", "capture.dcm", CaseOutput::Dicom, WriteCaseCapture }
};

// In the order of writing: cases.csv means that a run is complete.
constexpr RunOutput RunOutputs[] = { { "tables", "calcifications.csv", WriteRunTable<CalcificationsTable> },
                                     { "inventory", "inventory.csv", WriteRunTable<InventoryTable> },
                                     { "tables", "clusters.csv", WriteRunTable<ClustersTable> },
                                     { "tables", "breasts.csv", WriteRunTable<BreastsTable> },
                                     { "report", "report.html", WriteReport },
                                     { "tables", "cases.csv", WriteRunTable<CasesTable> } };

constexpr const char * UnmatchedName = "unmatched.csv";

std::vector<std::string>
WriteWords(bool all)
{
  // Only the tables have no file in a case's folder.
  std::vector<std::string> words{ "tables", "inventory" };
  words.resize(all ? 2 : 1);
  for (const CaseOutput & output : CaseOutputs)
  {
    if (all || output.when == CaseOutput::Usual)
    {
      words.emplace_back(output.word);
    }
  }
  return words;
}
} // namespace

Option
WriteOption()
{
  return { "write",
           "LIST",
           "what to write: all (but review), or some of " + JoinWords(WriteWords(true)),
           JoinWords(WriteWords(false), ",") };
}

WantedOutputs::WantedOutputs(const Arguments & arguments, const BatchOptions & options)
  : m_HasOutcomes(arguments.Has("outcomes"))
{
  const std::vector<std::string> known = WriteWords(true);
  for (const std::string & word : arguments.List("write"))
  {
    if (word == "all")
    {
      // Whole views at full resolution take more room than all the rest.
      std::remove_copy(known.begin(), known.end(), std::inserter(m_Words, m_Words.end()), "review");
    }
    else if (std::ranges::find(known, word) != known.end())
    {
      m_Words.insert(word);
    }
    else
    {
      throw UsageError("--write takes all, or some of " + JoinWords(known, ",") + ", not " + Cite(word));
    }
  }
  if (Has("review"))
  {
    m_Words.insert("report");
  }
  if (Has("sr") || Has("seg") || Has("capture"))
  {
    m_Provenance.emplace(options.analysis, options.modelFile);
  }
  if (m_Words.empty())
  {
    throw UsageError("--write names nothing to write");
  }
  if (m_HasOutcomes && !Has("tables"))
  {
    throw UsageError("--outcomes labels breasts.csv, so it needs tables in --write");
  }
}

CaseStore::Names
WantedOutputs::FilesOfCase() const
{
  CaseStore::Names files;
  for (const CaseOutput & output : CaseOutputs)
  {
    if (Has(output.word))
    {
      files.insert(output.file);
    }
  }
  return files;
}

std::vector<std::string>
WantedOutputs::FilesOfRun(const std::vector<Case> & cases) const
{
  std::vector<std::string> files;
  for (const auto & study : Has("sr") ? GroupByDicomStudy(cases) : GroupByDicomStudy({}))
  {
    files.push_back(study.first);
  }
  if (m_HasOutcomes)
  {
    files.emplace_back(UnmatchedName);
  }
  for (const RunOutput & output : RunOutputs)
  {
    if (Has(output.word))
    {
      files.emplace_back(output.file);
    }
  }
  return files;
}

void
WantedOutputs::WriteRun(ResultsFolder & folder, const FinishedRun & run, const OutcomeJoin * join) const
{
  for (const auto & study : Has("sr") ? GroupByDicomStudy(run.cases) : GroupByDicomStudy({}))
  {
    if (std::ranges::any_of(study.second, [](const Case * item) { return item->summary != nullptr; }))
    {
      folder.Put(study.first, [&](const fs::path & temporary) {
        WriteStudyReport(temporary, study.second, run, m_Provenance.value());
      });
    }
  }
  if (join != nullptr)
  {
    folder.Put(UnmatchedName, [&](const fs::path & temporary) { WriteRunTable<UnmatchedTable>(temporary, *join); });
  }
  for (const RunOutput & output : RunOutputs)
  {
    if (Has(output.word))
    {
      folder.Put(output.file, [&](const fs::path & temporary) { output.write(temporary, run); });
    }
  }
}

std::string
WantedOutputs::MakeCaseFiles(const Case &             item,
                             BatchOptions             options,
                             unsigned                 threads,
                             const fs::path &         folder,
                             const CaseStore::Names & files) const
{
  options.patches = files.contains(ResultJsonName);
  const Mammogram  mammogram = item.row.Read(options.reading);
  const CaseResult result = AnalyzeCase(item, mammogram, options, threads);
  std::string      json = FormatResult(item, result, options.analysis);
  // A folder may hold DICOM objects from an earlier run, which are then made again too.
  const bool needsProvenance =
    !m_Provenance && std::ranges::any_of(files, [](auto & file) { return file.ends_with(".dcm"); });
  const auto provenance =
    needsProvenance ? std::optional(Provenance(options.analysis, options.modelFile)) : m_Provenance;
  Threads(threads).For(std::size(CaseOutputs), [&](std::size_t index) {
    const CaseOutput & output = CaseOutputs[index];
    const bool isPossible = output.when == CaseOutput::ValidDicom ? !item.dicomStudy.empty()
                                                                  : item.referable || output.when != CaseOutput::Dicom;
    if (files.contains(output.file) && isPossible)
    {
      output.write(folder / output.file, { item, mammogram, result.analysis, json, options.analysis, provenance });
    }
  });
  return json;
}
} // namespace microcalc::cli
