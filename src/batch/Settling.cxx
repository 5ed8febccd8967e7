#include "batch/Planning.h"
#include "io/DicomSetUp.h"
#include "io/Formats.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace microcalc
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageHeader,
                                   patientId,
                                   accession,
                                   studyDate,
                                   studyUid,
                                   instanceUid,
                                   referable,
                                   sourceUids,
                                   raw,
                                   side,
                                   view)

namespace
{
/** The header, or the reason to skip the file. CBOR, since a header's text need not be UTF-8. */
std::string
HeaderOrReason(const Case & item)
{
  nlohmann::json answer;
  try
  {
    answer = ReadHeader(item.row.ImagePath());
  }
  catch (const NotAMammogram & error)
  {
    answer = error.what();
  }
  catch (const NotAnImage & error)
  {
    if (!item.inFolder)
    {
      throw;
    }
    answer = error.what();
  }
  std::string bytes;
  nlohmann::json::to_cbor(answer, bytes);
  return bytes;
}

std::vector<ImageHeader>
ReadHeaders(std::vector<Case> & cases, const WorkerOptions & workers, const std::function<void(double)> & progress)
{
  const auto mayBeDicom = [](const Case & item) {
    const Format * format = FormatNamedBy(item.row.image);
    return format == nullptr || format->newIO == nullptr;
  };
  if (std::any_of(cases.begin(), cases.end(), mayBeDicom))
  {
    SetUpDicom(); // Once, and not in every worker.
  }
  std::vector<ImageHeader> headers(cases.size());
  std::size_t              finished = 0;
  RunInWorkers(
    cases.size(),
    workers,
    [&](std::size_t index, unsigned) { return cases[index].status == Status::Ok ? HeaderOrReason(cases[index]) : ""; },
    [&](std::size_t index, const TaskOutcome & outcome) {
      progress(static_cast<double>(++finished) / cases.size());
      if (!outcome.succeeded)
      {
        cases[index].End(Status::Failed, outcome.text);
      }
      else if (!outcome.text.empty())
      {
        const auto answer = nlohmann::json::from_cbor(outcome.text);
        if (answer.is_string())
        {
          cases[index].End(Status::Skipped, answer.get<std::string>());
        }
        else
        {
          answer.get_to(headers[index]);
        }
      }
    });
  return headers;
}

/** A manifest may mark one image many times, and each mark is a case. */
bool
MayBeRedundant(const Case & item)
{
  return item.status == Status::Ok && (item.row.where.empty() || !item.IsMarked());
}

void
SkipInFavourOf(Case & kept, Case & other, const std::string & relation)
{
  other.End(Status::Skipped, "is " + relation + " case " + kept.name + ", which is analyzed instead.");
  kept.row.label = WorseLabel(kept.row.label, other.row.label);
}

void
SkipDuplicates(std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  std::map<std::string, std::size_t> first;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    Case &              item = cases[index];
    const ImageHeader & header = headers[index];
    if (!MayBeRedundant(item))
    {
      continue;
    }
    // Some anonymisers give all images one UID, so the rest of the header must agree too.
    const std::string image = header.instanceUid.empty() ? Identity(item.row.ImagePath()).string() : header.instanceUid;
    const std::string key =
      JoinWords({ image, header.patientId, header.studyUid, header.side, header.view, item.row.spacing }, "\n");
    const auto [earlier, isNew] = first.try_emplace(Digest(key), index);
    if (!isNew)
    {
      SkipInFavourOf(cases[earlier->second], item, "a duplicate: the same image as");
    }
  }
}

void
SkipRawTwins(std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  std::map<std::string, std::size_t> processedFrom;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    for (const std::string & source : headers[index].sourceUids)
    {
      if (MayBeRedundant(cases[index]) && !headers[index].raw && !source.empty())
      {
        processedFrom.emplace(source, index);
      }
    }
  }
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    const auto processed = processedFrom.find(headers[index].instanceUid);
    if (MayBeRedundant(cases[index]) && headers[index].raw && processed != processedFrom.end())
    {
      SkipInFavourOf(cases[processed->second], cases[index], "the raw (FOR PROCESSING) twin of");
    }
  }
}

/** Fills a column's empty cells with "noun-1", "noun-2"... for the keys, avoiding the names that manifests use. */
template <typename TKeyOf>
void
NumberInOrder(std::vector<Case> & cases,
              std::string ManifestRow::*column,
              const std::string &       noun,
              const TKeyOf &            keyOf)
{
  std::set<std::string> taken;
  for (const Case & item : cases)
  {
    taken.insert(item.row.*column);
  }
  std::map<std::string, std::string> names;
  std::size_t                        count = 0;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    const std::string key = keyOf(index);
    if (std::string & cell = cases[index].row.*column; cell.empty() && !key.empty())
    {
      std::string & name = names[key];
      while (name.empty() || taken.count(name) != 0)
      {
        name = noun + "-" + std::to_string(++count);
      }
      cell = name;
    }
  }
}
} // namespace

std::vector<ImageHeader>
SettleCases(std::vector<Case> & cases, const WorkerOptions & workers, const std::function<void(double)> & progress)
{
  std::vector<ImageHeader> headers = ReadHeaders(cases, workers, progress);
  SkipDuplicates(cases, headers);
  SkipRawTwins(cases, headers);
  NumberInOrder(cases, &ManifestRow::patient, "patient", [&](std::size_t index) {
    return headers[index].patientId.empty() ? headers[index].studyUid : headers[index].patientId;
  });
  NumberInOrder(cases, &ManifestRow::study, "study", [&](std::size_t index) {
    return headers[index].studyUid.empty() ? "" : cases[index].row.patient + '\n' + headers[index].studyUid;
  });
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    ManifestRow & row = cases[index].row;
    row.side = row.side.empty() ? headers[index].side : row.side;
    row.view = row.view.empty() ? headers[index].view : row.view;
    cases[index].referable = headers[index].referable;
  }
  return headers;
}
} // namespace microcalc
