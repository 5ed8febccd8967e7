#include "batch/OutcomeJoin.h"

#include "results/Views.h"
#include "table/Vocabulary.h"

namespace microcalc
{
namespace
{
using CaseNumbers = std::vector<std::size_t>;

std::string_view
WithoutLeadingZeros(std::string_view text)
{
  return text.substr(std::min(text.find_first_not_of('0'), text.size()));
}

/** Finds the cases that have an identifier. */
class IdentifierIndex
{
public:
  void
  Add(std::string_view identifier, std::size_t number)
  {
    if (!identifier.empty())
    {
      m_Cases[WithoutLeadingZeros(identifier)][identifier].push_back(number);
    }
  }

  /** Spreadsheets drop a number's leading zeros, so one that has none also fits the only one that does. */
  CaseNumbers
  Find(const std::string & cell) const
  {
    const CaseNumbers found = FindAsWritten(cell);
    return found.empty() ? FindAsWritten(StandardId(cell)) : found;
  }

private:
  CaseNumbers
  FindAsWritten(std::string_view cell) const
  {
    const auto alike = m_Cases.find(WithoutLeadingZeros(cell));
    if (alike == m_Cases.end())
    {
      return {};
    }
    if (const auto same = alike->second.find(cell); same != alike->second.end())
    {
      return same->second;
    }
    const bool plainNumber = cell == alike->first && cell.find_first_not_of("0123456789") == std::string_view::npos;
    return plainNumber && alike->second.size() == 1 ? alike->second.begin()->second : CaseNumbers();
  }

  std::map<std::string_view, std::map<std::string_view, CaseNumbers>> m_Cases;
};

struct ArchiveIndex
{
  const std::vector<Case> &        cases;
  const std::vector<ImageHeader> & headers;
  IdentifierIndex                  patients{};
  IdentifierIndex                  accessions{};

  /** The cases that a row is about. Throws Error, saying why there are none. */
  CaseNumbers
  Match(const OutcomeRow & row) const
  {
    if (!row.fault.empty() || row.label.empty())
    {
      throw Error(row.fault.empty() ? "it has no label." : row.fault);
    }
    CaseNumbers found = row.accession.empty() ? patients.Find(row.patientId) : accessions.Find(row.accession);
    const auto  narrow = [&](const auto & keep, const std::string & otherwise) {
      found.erase(std::stable_partition(found.begin(), found.end(), keep), found.end());
      if (found.empty())
      {
        throw Error(otherwise);
      }
    };
    if (found.empty())
    {
      throw Error(row.accession.empty() ? "no image has its patient_id." : "no image has its accession.");
    }
    if (!row.accession.empty() && !row.patientId.empty())
    {
      const CaseNumbers own = patients.Find(row.patientId);
      narrow([&](std::size_t i) { return std::ranges::binary_search(own, i); },
             "the images with its accession have another patient_id.");
    }
    if (row.accession.empty() && !row.date.empty())
    {
      narrow([&](std::size_t i) { return headers[i].studyDate == row.date; },
             "the patient has no study on its date. Give the date of the mammogram, not of the biopsy.");
    }
    const auto differIn = [&](std::string ManifestRow::* column) {
      return std::ranges::any_of(found,
                                 [&](std::size_t i) { return cases[i].row.*column != cases[found[0]].row.*column; });
    };
    if (differIn(&ManifestRow::patient))
    {
      throw Error(row.accession.empty() || !row.patientId.empty()
                    ? "it is ambiguous: several patients have its patient_id. Add the study's accession."
                    : "it is ambiguous: several patients have its accession. Add the patient_id.");
    }
    narrow([&](std::size_t i) { return cases[i].row.side.size() == 1 && row.sides.contains(cases[i].row.side); },
           "the study has no image of its side.");

    // An outcome is not true of a patient's earlier and later studies. One examination may be split into several.
    if (row.accession.empty() && row.date.empty() && differIn(&ManifestRow::study))
    {
      throw Error("it fits several studies. Add the study's date or accession.");
    }
    return found;
  }
};
} // namespace

OutcomeJoin
JoinOutcomes(const std::vector<OutcomeRow> & sheet, std::vector<Case> & cases, const std::vector<ImageHeader> & headers)
{
  ArchiveIndex archive{ cases, headers };
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    const ImageHeader & header = headers[index];
    if (cases[index].status != Status::Skipped)
    {
      // An image that is not DICOM has only its manifest's name for the patient.
      archive.patients.Add(
        header.studyUid.empty() && header.patientId.empty() ? cases[index].row.patient : header.patientId, index);
      archive.accessions.Add(header.accession, index);
    }
  }

  OutcomeJoin                         join;
  std::map<const Case *, std::string> labels;
  for (const OutcomeRow & row : sheet)
  {
    try
    {
      for (const std::size_t index : archive.Match(row))
      {
        labels[&cases[index]] = WorseLabel(labels[&cases[index]], row.label);
      }
    }
    catch (const Error & why)
    {
      join.unusedRows.emplace_back(row.line, why.what());
    }
  }
  for (const auto & views : GroupByBreast(cases))
  {
    std::string label;
    for (const Case * item : views)
    {
      label = WorseLabel(label, labels[item]);
    }
    if (label.empty())
    {
      join.unlabelledBreasts.push_back(views.front());
      continue;
    }
    ++join.labelledBreasts;
    for (const Case * item : views)
    {
      cases[item - cases.data()].row.label = label;
    }
  }
  return join;
}

void
UnmatchedTable(const OutcomeJoin & join, const RowSink & add)
{
  add({ "kind", "line", "patient", "study", "side", "case", "reason" });
  for (const auto & [line, why] : join.unusedRows)
  {
    add({ "outcome", std::to_string(line), "", "", "", "", why });
  }
  for (const Case * item : join.unlabelledBreasts)
  {
    const ManifestRow & row = item->row;
    add({ "breast",
          "",
          row.patient,
          row.study,
          row.side,
          item->name,
          row.side.empty() ? "its side is unknown." : "no outcome fits it." });
  }
}
} // namespace microcalc
