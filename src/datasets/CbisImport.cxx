#include "batch/Packing.h"
#include "datasets/Import.h"
#include "io/DicomFile.h"
#include "io/DicomSetUp.h"
#include "io/Formats.h"
#include "microcalc/Reading.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <set>

namespace microcalc
{
namespace
{
const JobMaker readSeries("series", [](const std::string & path, unsigned) {
  return DicomFile(path).Text(DCM_SeriesInstanceUID);
});

using FilesBySeries = std::map<std::string, std::set<std::size_t>>;

/** A file's series is in its header, in metadata.csv, or in older downloads, the name of its folder. */
FilesBySeries
IndexSeries(const std::vector<std::filesystem::path> & images,
            const std::vector<std::filesystem::path> & metadata,
            const ImportOptions &                      options,
            Imported &                                 imported)
{
  std::map<std::filesystem::path, std::string> seriesOfFolder;
  for (const std::filesystem::path & path : metadata)
  {
    imported.lists.push_back(path.string());
    try
    {
      const Table table = ReadTable(path, { "series_uid" }, TableText::AnyBytes);
      for (const Table::Row & row : table.rows)
      {
        const auto folder = ResolvePath(path.parent_path(), table.Text(row, "file_location"));
        seriesOfFolder[Identity(folder)] = table.Text(row, "series_uid");
      }
    }
    catch (const Error & error)
    {
      imported.List("not used", path.string(), error.what());
    }
  }

  SetUpDicom();
  const std::vector<TaskOutcome> headers = CollectFromWorkers(
    readSeries(),
    images.size(),
    [&](std::size_t image) { return images[image].string(); },
    options.workers,
    [&](double share) { options.progress(0.1 * share); });
  FilesBySeries series;
  for (std::size_t image = 0; image < images.size(); ++image)
  {
    const std::filesystem::path folder = Identity(images[image].parent_path());
    const std::string           stated = headers[image].succeeded ? headers[image].text : "";
    for (const std::string & uid : { stated, seriesOfFolder[folder], folder.filename().string() })
    {
      series[uid].insert(image);
    }
  }
  series.erase("");
  return series;
}

struct CbisCase
{
  std::string              name;
  std::vector<std::string> cells;      ///< From `label` on.
  std::set<std::size_t>    mammograms; ///< With the next, indices of files.
  std::set<std::size_t>    marks;      ///< Crops and masks, which the lists often swap.
};

void
ReadCbisCases(const std::filesystem::path & path,
              FilesBySeries &               series,
              std::vector<CbisCase> &       cases,
              Imported &                    imported)
{
  const Table table = ReadTable(path, { "patient_id" });
  for (const Table::Row & row : table.rows)
  {
    const auto cell = [&](const char * column) { return row.cells[table.Require(column)]; };
    const auto filesOf = [&](const char * column) {
      return series[ResolvePath({}, cell(column)).parent_path().filename().string()];
    };
    const std::string breast = cell("patient_id") + "_" + cell("left_or_right_breast");
    const std::string pathology = FoldName(cell("pathology"));
    CbisCase          item{ breast + "_" + cell("image_view") + "_" + cell("abnormality_id"),
                            { pathology == "malignant" ? "malignant" : "benign",
                              cell("patient_id"),
                              breast + "_" + cell("abnormality_id"),
                              cell("left_or_right_breast").substr(0, 1),
                              cell("image_view"),
                              pathology == "benign_without_callback" ? "no" : "yes",
                              table.Text(row, "calc_type"),
                              table.Text(row, "calc_distribution"),
                              table.Text(row, "assessment"),
                              table.Text(row, "subtlety"),
                              table.Text(row, "breast_density"),
                              cell("image_file_path").starts_with("Calc-Test") ? "test" : "training" },
                            filesOf("image_file_path"),
                            filesOf("cropped_image_file_path") };
    item.marks.merge(filesOf("roi_mask_file_path"));
    if (!IsOneOf(pathology, { "malignant", "benign", "benign_without_callback" }))
    {
      imported.List("unknown pathology", item.name, table.Where(row));
    }
    else if (std::ranges::any_of(cases, [&](const CbisCase & other) { return other.cells == item.cells; }))
    {
      imported.List("a second copy", item.name, table.Where(row));
    }
    else
    {
      cases.push_back(std::move(item));
    }
  }
}

struct CbisContent
{
  std::size_t     file;
  Image::SizeType size;
  bool            isMask; ///< It has two values, one of them 0.
};

CbisContent
InspectCbisFile(const std::vector<std::filesystem::path> & images, std::size_t file)
{
  const auto    image = ReadBinaryImage(images[file], AnySpacing).source.image;
  const float * first = image->GetBufferPointer();
  const float * last = first + image->GetBufferedRegion().GetNumberOfPixels();
  const float   top = *std::max_element(first, last);
  return { file, image->GetBufferedRegion().GetSize(), std::all_of(first, last, [top](float value) {
             return value == 0 || value == top;
           }) };
}

/** The image and the mask as indices of files, or -1; and what is amiss. */
using CbisChoice = std::tuple<long, long, std::string>;

CbisChoice
ChooseCbisFiles(const CbisCase & item, const std::vector<std::filesystem::path> & images)
{
  std::vector<CbisContent> masks;
  std::vector<CbisContent> crops;
  for (const std::size_t file : item.marks)
  {
    const CbisContent content = InspectCbisFile(images, file);
    (content.isMask ? masks : crops).push_back(content);
  }
  std::string amiss;
  if (masks.size() == 1 && item.mammograms.size() == 1)
  {
    const CbisContent mammogram = InspectCbisFile(images, *item.mammograms.begin());
    if (mammogram.size == masks[0].size)
    {
      return { mammogram.file, masks[0].file, "" };
    }
    amiss = "its mask differs in size from its mammogram";
  }
  if (crops.size() == 1)
  {
    return { crops[0].file, -1, amiss };
  }
  return { -1, -1, !amiss.empty() ? amiss : "it needs one crop, or one mammogram and one mask" };
}

const JobMaker chooseCbisFiles("cbis", [](const std::string & setting) -> Task {
  return [images = Unpack<std::vector<std::filesystem::path>>(setting)](const std::string & request, unsigned) {
    CbisCase item;
    std::tie(item.mammograms, item.marks) = Unpack<std::pair<std::set<std::size_t>, std::set<std::size_t>>>(request);
    return Pack(ChooseCbisFiles(item, images));
  };
});
} // namespace

Imported
ImportCbisDdsm(const ImportOptions & options)
{
  Imported imported;
  imported.manifest = Table({ "image",
                              "roi",
                              "spacing",
                              "label",
                              "patient",
                              "lesion",
                              "side",
                              "view",
                              "biopsied",
                              "calc_type",
                              "calc_distribution",
                              "birads",
                              "subtlety",
                              "density",
                              "split" });
  std::vector<std::filesystem::path> images;
  std::vector<std::filesystem::path> lists;
  std::vector<std::filesystem::path> metadata;
  for (const std::filesystem::path & file : DownloadedFiles(options.download))
  {
    const std::string name = FoldName(file.filename().string());
    if (name.starts_with("calc_case_description") && name.ends_with(".csv"))
    {
      lists.push_back(file);
    }
    else if (name == "metadata.csv" || FormatNamedBy(file) != nullptr)
    {
      (name == "metadata.csv" ? metadata : images).push_back(file);
    }
  }
  if (lists.empty())
  {
    throw Error(options.download.string() + ": holds no calc_case_description_*.csv. The case lists are downloaded "
                                            "apart from the images: put them in this folder.");
  }

  FilesBySeries         series = IndexSeries(images, metadata, options, imported);
  std::vector<CbisCase> cases;
  for (const std::filesystem::path & list : lists)
  {
    imported.lists.push_back(list.string());
    ReadCbisCases(list, series, cases, imported);
  }

  const std::vector<TaskOutcome> outcomes = CollectFromWorkers(
    chooseCbisFiles(Pack(images)),
    cases.size(),
    [&](std::size_t i) { return Pack(std::pair(cases[i].mammograms, cases[i].marks)); },
    options.workers,
    [&](double share) { options.progress(0.1 + 0.9 * share); });

  std::set<std::size_t> claimed;
  for (std::size_t i = 0; i < cases.size(); ++i)
  {
    const CbisCase & item = cases[i];
    claimed.insert(item.marks.begin(), item.marks.end());
    claimed.insert(item.mammograms.begin(), item.mammograms.end());
    if (!outcomes[i].succeeded)
    {
      imported.ListDamaged(item.name, outcomes[i].text);
      continue;
    }
    const auto [image, mask, amiss] = Unpack<CbisChoice>(outcomes[i].text);
    if (image < 0)
    {
      const bool absent = item.marks.empty() && item.mammograms.empty();
      imported.List(absent ? "not downloaded" : "incomplete", item.name, absent ? "" : amiss);
      continue;
    }
    if (!amiss.empty())
    {
      imported.List("in the manifest as a crop", item.name, amiss);
    }
    // The files state no spacing. The scanners had 42 to 50 um.
    std::vector<std::string> cells{ options.Relative(images[image]),
                                    mask < 0 ? "whole" : options.Relative(images[mask]),
                                    FormatNumber(options.spacingMm.value_or(0.05)) };
    cells.insert(cells.end(), item.cells.begin(), item.cells.end());
    imported.manifest.Add(std::move(cells));
  }
  for (std::size_t file = 0; file < images.size(); ++file)
  {
    if (!claimed.contains(file))
    {
      imported.List("in no calcification case", images[file].string());
    }
  }
  return imported;
}
} // namespace microcalc
