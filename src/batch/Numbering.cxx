#include "batch/Numbering.h"

#include "io/ReviewedImages.h"
#include "microcalc/Table.h"
#include "support/Files.h"
#include "support/Paths.h"
#include "support/Text.h"

#include <set>

namespace microcalc
{
namespace
{
/** What anonymisers and technicians write for no ID. */
bool
IsPlaceholderId(const std::string & id)
{
  const std::string letters = LettersAndDigits(id);
  return letters.find_first_not_of("0x") == std::string::npos || IsOneOf(letters,
                                                                         { "anon",
                                                                           "anonym",
                                                                           "anonymous",
                                                                           "anonymized",
                                                                           "anonymised",
                                                                           "anonymousid",
                                                                           "deidentified",
                                                                           "removed",
                                                                           "redacted",
                                                                           "unknown",
                                                                           "none",
                                                                           "null",
                                                                           "na",
                                                                           "noid",
                                                                           "id",
                                                                           "patient",
                                                                           "patientid",
                                                                           "empty" });
}

/** A key for each case's patient. One ID is several patients if it has several issuers or dates of birth. */
std::vector<std::string>
PatientKeys(const std::vector<ImageHeader> & headers)
{
  std::vector<std::string> keys;
  keys.reserve(headers.size());
  for (const ImageHeader & header : headers)
  {
    keys.push_back(IsPlaceholderId(header.patientId) ? header.studyUid : header.patientId);
  }
  for (const auto detail : { &ImageHeader::issuer, &ImageHeader::birthDate })
  {
    std::map<std::string, std::set<std::string_view>> stated;
    for (std::size_t index = 0; index < keys.size(); ++index)
    {
      if (!keys[index].empty() && !(headers[index].*detail).empty())
      {
        stated[keys[index]].insert(headers[index].*detail);
      }
    }
    for (std::size_t index = 0; index < keys.size(); ++index)
    {
      if (const auto found = stated.find(keys[index]); found != stated.end() && found->second.size() > 1)
      {
        keys[index] += '\n' + headers[index].*detail;
      }
    }
  }
  return keys;
}

struct NumberedColumn
{
  std::string ManifestRow::* cell;
  std::string EarlierCase::* earlier;
  std::string                prefix;
};

const NumberedColumn PatientNumbers{ &ManifestRow::patient, &EarlierCase::patient, "patient-" };
const NumberedColumn StudyNumbers{ &ManifestRow::study, &EarlierCase::study, "study-" };

/** Cases with one key get one number, which no manifest uses. An empty key gets none. */
void
NumberInOrder(std::vector<Case> &              cases,
              const NumberedColumn &           column,
              const std::vector<std::string> & keys,
              const EarlierCases &             earlier)
{
  std::set<std::string> taken;
  for (const Case & item : cases)
  {
    taken.insert(item.row.*column.cell);
  }
  std::map<std::string, std::string> names;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    const Case & item = cases[index];
    if (item.isKnown && (item.row.*column.cell).empty() && !keys[index].empty() && names[keys[index]].empty())
    {
      const std::string & name = earlier.at(item.name).*column.earlier;
      names[keys[index]] = taken.insert(name).second ? name : "";
    }
  }
  for (const auto & [name, known] : earlier)
  {
    taken.insert(known.*column.earlier);
  }
  std::size_t count = 0;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    if (std::string & cell = cases[index].row.*column.cell; cell.empty() && !keys[index].empty())
    {
      for (std::string & name = names[keys[index]]; (cell = name).empty();)
      {
        const std::string next = column.prefix + std::to_string(++count);
        name = !taken.contains(next) ? next : "";
      }
    }
  }
}

std::string
OnlyOurs(const std::string & name, const NumberedColumn & column)
{
  return name.starts_with(column.prefix) ? name : "";
}
} // namespace

void
NumberPatientsAndStudies(std::vector<Case> &              cases,
                         const std::vector<ImageHeader> & headers,
                         const EarlierCases &             earlier)
{
  std::vector<std::string> keys = PatientKeys(headers);
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    cases[index].patientIsNumbered = cases[index].row.patient.empty() && !keys[index].empty();
  }
  NumberInOrder(cases, PatientNumbers, keys, earlier);
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    keys[index] = headers[index].studyUid.empty() ? "" : cases[index].row.patient + '\n' + headers[index].studyUid;
  }
  NumberInOrder(cases, StudyNumbers, keys, earlier);
}

void
ReadNumbers(const std::filesystem::path & folder, EarlierCases & earlier)
{
  // Version 0.1 recorded the numbers, and a case's image, only in its table.
  const bool hasList = IsPresent(folder / CaseListName);
  if (!hasList && earlier.empty())
  {
    return;
  }
  try
  {
    const Table table =
      ReadTable(hasList ? folder / CaseListName : folder / "cases.csv", { "case" }, TableText::AnyBytes);
    for (const Table::Row & row : table.rows)
    {
      EarlierCase & known = earlier[table.Text(row, "case")];
      known.image = known.isFinished && known.origin.place.empty() ? table.Text(row, "image") : "";
      known.path = hasList ? table.Text(row, "path") : "";
      known.patient = OnlyOurs(table.Text(row, "patient"), PatientNumbers);
      known.study = OnlyOurs(table.Text(row, "study"), StudyNumbers);
    }
  }
  catch (const Error &)
  {
    return; // Shards leave neither, and a power cut may empty one.
  }
}

void
WriteNumbers(const std::filesystem::path & folder, const std::vector<Case> & cases, EarlierCases earlier)
{
  for (const Case & item : cases)
  {
    EarlierCase & known = earlier[item.name];
    known.path = DigestOfPath(item.row.ImagePath(), item.repeat);
    // A file that can no longer be read has none, and its numbers stay reserved.
    known.patient = item.row.patient.empty() ? known.patient : OnlyOurs(item.row.patient, PatientNumbers);
    known.study = item.row.study.empty() ? known.study : OnlyOurs(item.row.study, StudyNumbers);
  }
  Table table({ "case", "path", "patient", "study", "image" });
  for (const auto & [name, known] : earlier)
  {
    table.Add({ name, known.path, known.patient, known.study, known.image });
  }
  WriteFileAtomically(folder / CaseListName, FormatCsv(table));
}
} // namespace microcalc
