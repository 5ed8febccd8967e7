#include "batch/KeptFiles.h"
#include "batch/Numbering.h"
#include "batch/Packing.h"
#include "batch/Planning.h"
#include "io/DicomSetUp.h"
#include "io/Formats.h"
#include "io/Inspection.h"
#include "support/Fingerprint.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <map>

namespace microcalc
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ImageHeader,
                                   patientId,
                                   issuer,
                                   birthDate,
                                   kind,
                                   whySkipped,
                                   damage,
                                   advice,
                                   accession,
                                   studyDate,
                                   studyUid,
                                   seriesUid,
                                   instanceUid,
                                   referable,
                                   hasValidUids,
                                   sourceUids,
                                   raw,
                                   side,
                                   view)

namespace
{
std::string
PackedHeader(const std::string & request, unsigned)
{
  const Case item = UnpackCase(request);
  if (item.status != Status::Ok)
  {
    return {};
  }
  ImageHeader header;
  try
  {
    header = InspectHeader(item.row.ImagePath());
  }
  catch (const NotAnImage & error)
  {
    if (!item.inFolder)
    {
      throw;
    }
    header.kind = ImageKind::Other;
    header.whySkipped = error.what();
  }
  return Pack(header);
}

const JobMaker readHeader("header", PackedHeader);

void
TakeHeader(Case & item, const ImageHeader & header)
{
  item.instanceDigest = header.instanceUid.empty() ? "" : Checksum(header.instanceUid);
  item.referable = header.referable;
  item.dicomStudy = header.referable && header.hasValidUids ? Digest(header.studyUid + '\n' + header.patientId) : "";
  item.row.side = item.row.side.empty() ? header.side : item.row.side;
  item.row.view = item.row.view.empty() ? header.view : item.row.view;
  if (!header.damage.empty())
  {
    item.End(Status::Failed, header.damage);
    return;
  }
  item.kind = header.kind;
  if (!header.whySkipped.empty())
  {
    item.End(Status::Skipped, header.whySkipped);
  }
}

std::vector<ImageHeader>
ReadHeaders(std::vector<Case> & cases, const WorkerOptions & workers, const std::function<void(double)> & progress)
{
  const auto mayBeDicom = [](const Case & item) {
    const Format * format = FormatNamedBy(item.row.image);
    return format == nullptr || format->newIO == nullptr;
  };
  if (std::ranges::any_of(cases, mayBeDicom))
  {
    SetUpDicom(); // Once, and not in every worker.
  }
  std::vector<ImageHeader> headers(cases.size());
  std::size_t              finished = 0;
  RunInWorkers(
    readHeader(),
    cases.size(),
    [&](std::size_t index) { return PackCase(cases[index]); },
    workers,
    [&](std::size_t index, const TaskOutcome & outcome) {
      progress(static_cast<double>(++finished) / cases.size());
      if (!outcome.succeeded)
      {
        cases[index].End(Status::Failed, outcome.text);
      }
      else if (!outcome.text.empty())
      {
        headers[index] = Unpack<ImageHeader>(outcome.text);
        TakeHeader(cases[index], headers[index]);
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

using CaseGroups = std::vector<std::vector<std::size_t>>;

/** The groups of two or more that share a key. */
CaseGroups
Alike(const std::map<std::size_t, std::string> & keys)
{
  std::map<std::string_view, std::vector<std::size_t>> byKey;
  for (const auto & [index, key] : keys)
  {
    byKey[key].push_back(index);
  }
  CaseGroups groups;
  for (auto & [key, group] : byKey)
  {
    if (group.size() > 1 && !key.empty())
    {
      groups.push_back(std::move(group));
    }
  }
  return groups;
}

/** Skips the cases whose file has the digest of an earlier one's in its group. Returns the groups that are left. */
CaseGroups
SkipEqual(std::vector<Case> & cases, const CaseGroups & groups, const WorkerOptions & workers, const JobMaker & digest)
{
  std::vector<std::pair<std::size_t, std::string>> members;
  for (const auto & group : groups)
  {
    for (const std::size_t index : group)
    {
      members.emplace_back(index, std::to_string(group.front()));
    }
  }
  std::map<std::size_t, std::string> keys;
  RunInWorkers(
    digest(),
    members.size(),
    [&](std::size_t member) { return cases[members[member].first].row.ImagePath().string(); },
    workers,
    [&](std::size_t member, const TaskOutcome & outcome) {
      keys[members[member].first] = outcome.succeeded ? members[member].second + ' ' + outcome.text : "";
    });
  for (const auto & equal : Alike(keys))
  {
    std::for_each(equal.begin() + 1, equal.end(), [&](std::size_t index) {
      SkipInFavourOf(cases[equal.front()], cases[index], "a duplicate: the same image as");
    });
  }
  for (const auto & [index, group] : members)
  {
    keys[index] = cases[index].status == Status::Ok ? group : "";
  }
  return Alike(keys);
}

std::string
ChecksumOfPixels(const std::string & path, unsigned)
{
  const Image::Pointer image = ReadMammogram(path, AnySpacing).image;
  return Checksum(
    { reinterpret_cast<const char *>(image->GetBufferPointer()), image->GetPixelContainer()->Size() * sizeof(float) });
}

const JobMaker digestFile("file", [](const std::string & path, unsigned) { return ChecksumOfFile(path); });
const JobMaker digestPixels("pixels", ChecksumOfPixels);

/** Equal headers are not enough, since anonymisers and faulty exports give different images one UID. */
void
SkipDuplicates(std::vector<Case> & cases, const std::vector<ImageHeader> & headers, const WorkerOptions & workers)
{
  std::map<std::size_t, std::string> keys;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    const Case &        item = cases[index];
    const ImageHeader & header = headers[index];
    if (MayBeRedundant(item))
    {
      const std::string image =
        header.instanceUid.empty() ? Identity(item.row.ImagePath()).string() : header.instanceUid;
      keys[index] = Digest(JoinWords({ image,
                                       header.patientId,
                                       header.issuer,
                                       header.studyUid,
                                       header.side,
                                       header.view,
                                       item.row.spacing,
                                       item.candidates.string() },
                                     "\n"));
    }
  }
  // Copies of one file need not be decoded.
  SkipEqual(cases, SkipEqual(cases, Alike(keys), workers, digestFile), workers, digestPixels);
}

void
SkipRawTwins(std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  // A UID that several raw images share names none of them.
  std::map<std::string_view, int> rawImages;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    rawImages[headers[index].instanceUid] += MayBeRedundant(cases[index]) && headers[index].raw ? 1 : 0;
  }
  std::map<std::string, std::size_t> processedFrom;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    for (const std::string & source : headers[index].sourceUids)
    {
      if (MayBeRedundant(cases[index]) && !headers[index].raw && !source.empty() && rawImages[source] == 1)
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
} // namespace

std::vector<ImageHeader>
ReadHeadersAndDeduplicate(std::vector<Case> &                 cases,
                          const WorkerOptions &               workers,
                          const std::function<void(double)> & progress,
                          const EarlierCases &                earlier)
{
  std::vector<ImageHeader> headers = ReadHeaders(cases, workers, progress);
  NameCases(cases, earlier);
  SkipDuplicates(cases, headers, workers);
  SkipRawTwins(cases, headers);
  NumberPatientsAndStudies(cases, headers, earlier);
  return headers;
}
} // namespace microcalc
