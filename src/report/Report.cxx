#include "report/Report.h"

#include "microcalc/Features.h"
#include "results/Views.h"
#include "support/Files.h"

#include <itksys/SystemTools.hxx>
#include <nlohmann/json.hpp>

#include <cmath>
#include <regex>

namespace microcalc
{
namespace
{
constexpr std::string_view ReportPage =
#include "ReportPage.inc"
  ;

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
  static const std::regex quotedOrBare(R"((['"])[^'"]*[/\\]|[^\s'"]*[/\\])");
  return std::regex_replace(message, quotedOrBare, "$1");
}
} // namespace

void
WriteReport(const std::filesystem::path & path, const FinishedRun & run)
{
  nlohmann::json data{ { "notice", ResearchNotice }, { "cases", nlohmann::json::array() } };
  for (const FeatureDescription & feature : DescribeFeatures())
  {
    data["definitions"][feature.name] = feature.definition;
  }
  const Studies studies(run.cases);
  for (const Case & item : run.cases)
  {
    nlohmann::json row{
      { "name", item.name },           { "status", NameOf(item.status) }, { "message", MessageWithoutFolders(item) },
      { "patient", item.row.patient }, { "study", item.row.study },       { "side", item.row.side },
      { "view", item.row.view }
    };
    if (item.summary)
    {
      row["findings"] = item.summary->findings.size();
      row["suspicion"] = studies.Of(item).suspicion.value_or(NAN);
      row["malignancy"] = item.summary->Malignancy().value_or(NAN);
    }
    data["cases"].push_back(std::move(row));
  }
  // No "<" may remain, or a user's text could close the script element.
  const std::string json =
    ReplacedAll(data.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), "<", "\\u003c");
  WriteFileAtomically(path, ReplacedAll(std::string(ReportPage), "{{data}}", json));
}
} // namespace microcalc
