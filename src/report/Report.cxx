#include "report/Report.h"

#include "microcalc/Features.h"
#include "results/Views.h"
#include "support/Files.h"
#include "support/Pattern.h"

#include <itksys/SystemTools.hxx>
#include <nlohmann/json.hpp>

#include <cmath>

namespace microcalc
{
namespace
{
constexpr unsigned char ReportPageBytes[] = {
#include "ReportPage.inc"
};
const std::string_view ReportPage(reinterpret_cast<const char *>(ReportPageBytes), sizeof ReportPageBytes);

std::string
ReplacedAll(std::string text, const std::string & from, const std::string & to)
{
  itksys::SystemTools::ReplaceString(text, from, to);
  return text;
}

/** Folders are often named after patients. */
std::string
MessageWithoutFolders(const Case & item)
{
  if (item.message.find_first_of("/\\") == std::string::npos)
  {
    return item.message;
  }
  std::string message = item.message.substr(0, 1000);
  for (const auto & file : { item.mask, item.candidates, item.roi ? item.roi->file : "", item.row.ImagePath() })
  {
    message = file.has_parent_path() ? ReplacedAll(message, (file.parent_path() / "").string(), "") : message;
  }
  // A slash alone makes no path, as in "I/O": one is in quotes, starts at a root, or ends in a file's extension.
  static const Pattern quoted(R"((^|\s)(['"])[^'"]*[/\\](?=[^'"]*\2))");
  static const Pattern bare(
    R"((^|[\s(])(?:(?:[A-Za-z]:|\.{0,2})[/\\][^\s]*[/\\]|[^\s'"(]*[/\\](?=[^\s/\\]+\.[A-Za-z])))");
  return bare.Replace(quoted.Replace(message, "$1$2"), "$1");
}

/** No "<" may remain, or a user's text could close a script element. */
std::string
ScriptJson(const nlohmann::json & json)
{
  return ReplacedAll(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "<", "\\u003c");
}

/** What the other views add to each finding and candidate. */
nlohmann::json
StudyScores(const CaseInStudy & scores)
{
  nlohmann::json list = nlohmann::json::array();
  for (const FindingInStudy & finding : scores.findings)
  {
    nlohmann::json others = nlohmann::json::array();
    for (const auto & [item, index] : finding.others)
    {
      others.push_back(nlohmann::json::array({ item->name, index + 1 }));
    }
    const auto brief = [](double score) { return std::round(score * 1e4) / 1e4; };
    list.push_back({ brief(finding.confidence), brief(finding.malignancy.value_or(NAN)), finding.quadrant, others });
  }
  return list;
}
} // namespace

void
WriteReport(const std::filesystem::path & path, const FinishedRun & run)
{
  nlohmann::json data{ { "notice", ResearchNotice },
                       { "review", run.hasWholeViews },
                       { "cases", nlohmann::json::array() } };
  for (const FeatureDescription & feature : DescribeFeatures())
  {
    data["definitions"][feature.name] = feature.definition;
  }
  const Studies                      studies(run.cases);
  std::map<std::string, std::size_t> images;
  for (const Case & item : run.cases)
  {
    nlohmann::json row{
      { "name", item.name },
      { "file", item.row.ImagePath().filename().string() },
      { "image", images.emplace(item.row.ImagePath().lexically_normal().string(), images.size()).first->second },
      { "status", NameOf(item.status) },
      { "message", MessageWithoutFolders(item) },
      { "patient", item.row.patient },
      { "study", item.row.study },
      { "side", item.row.side },
      { "view", item.row.view }
    };
    if (item.summary)
    {
      const CaseInStudy & scores = studies.Of(item);
      row["findings"] = item.summary->findings.size();
      row["suspicion"] = scores.suspicion.value_or(NAN);
      row["malignancy"] = item.summary->Malignancy().value_or(NAN);
      row["counts"] = scores.countsForBreast;
      row["synthetic"] = item.kind == ImageKind::Synthetic;
      row["leading"] = scores.leading ? *scores.leading + 1 : 0;
      row["scores"] = StudyScores(scores);
    }
    data["cases"].push_back(std::move(row));
  }
  WriteFileAtomically(path, ReplacedAll(std::string(ReportPage), "{{data}}", ScriptJson(data)));
}
} // namespace microcalc
