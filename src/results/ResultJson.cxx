#include "results/ResultJson.h"

#include "microcalc/Features.h"
#include "microcalc/Model.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "kernels/Statistics.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace microcalc
{
namespace
{
using OrderedJson = nlohmann::ordered_json;

OrderedJson
NullIfEmpty(const std::optional<double> & value)
{
  return value ? OrderedJson(*value) : OrderedJson();
}

std::optional<double>
EmptyIfNull(const OrderedJson & value)
{
  return value.is_null() ? std::nullopt : std::optional(value.get<double>());
}

OrderedJson
RunsToJson(const RunLengthMask & shape)
{
  OrderedJson runs = OrderedJson::array();
  for (const Run & run : shape)
  {
    runs.push_back({ run.y, run.begin, run.end });
  }
  return runs;
}

RunLengthMask
RunsFromJson(const OrderedJson & runs)
{
  RunLengthMask shape;
  for (const OrderedJson & run : runs)
  {
    shape.push_back({ run.at(0), run.at(1), run.at(2) });
  }
  return Normalized(std::move(shape));
}

OrderedJson
CalcificationsToJson(const std::vector<Calcification> & calcifications)
{
  OrderedJson list = OrderedJson::array();
  for (const Calcification & one : calcifications)
  {
    list.push_back({ { "x", one.centre.x },
                     { "y", one.centre.y },
                     { "area_mm2", one.areaMm2 },
                     { "length_mm", one.lengthMm },
                     { "probability", one.probability },
                     { "kind", NameOf(one.kind) },
                     { "runs", RunsToJson(one.pixels) } });
  }
  return list;
}

/** Version 0.1 wrote no length, probability or kind. */
std::vector<Calcification>
CalcificationsFromJson(const OrderedJson & list)
{
  std::vector<Calcification> calcifications;
  for (const OrderedJson & one : list)
  {
    const auto * const first = std::begin(CalcificationKindNames);
    const auto         kind = std::find(first, std::end(CalcificationKindNames) - 1, one.value("kind", *first));
    calcifications.push_back({ { one.at("x"), one.at("y") },
                               one.at("area_mm2"),
                               RunsFromJson(one.at("runs")),
                               one.value("length_mm", statistics::Undefined),
                               one.value("probability", 1.0),
                               static_cast<CalcificationKind>(kind - first) });
  }
  return calcifications;
}

OrderedJson
PointToJson(Point at)
{
  return { static_cast<int>(at.x), static_cast<int>(at.y) };
}

Point
PointFromJson(const OrderedJson & json)
{
  return { json.at(0), json.at(1) };
}

OrderedJson
AnatomyToJson(const Anatomy & anatomy)
{
  OrderedJson skin = OrderedJson::array();
  std::transform(anatomy.skinLine.begin(), anatomy.skinLine.end(), std::back_inserter(skin), PointToJson);
  return { { "nipple", PointToJson(anatomy.nipple) },
           { "chest_wall", { PointToJson(anatomy.chestWall[0]), PointToJson(anatomy.chestWall[1]) } },
           { "pectoral_muscle", anatomy.hasMuscle },
           { "skin_line", std::move(skin) } };
}

/** Version 1 had only the front of the breast, which stood for the nipple. */
std::optional<Anatomy>
AnatomyFromJson(const OrderedJson & result)
{
  if (const OrderedJson front = result.at("image").value("breast_front_px", OrderedJson()); !front.is_null())
  {
    return Anatomy{ {}, PointFromJson(front) };
  }
  const OrderedJson json = result.value("anatomy", OrderedJson());
  if (json.is_null())
  {
    return std::nullopt;
  }
  Anatomy anatomy{ {},
                   PointFromJson(json.at("nipple")),
                   { PointFromJson(json.at("chest_wall").at(0)), PointFromJson(json.at("chest_wall").at(1)) },
                   json.at("pectoral_muscle") };
  const OrderedJson & skin = json.at("skin_line");
  std::transform(skin.begin(), skin.end(), std::back_inserter(anatomy.skinLine), PointFromJson);
  return anatomy;
}

OrderedJson
FindingToJson(const Finding & finding, std::size_t number)
{
  static const std::vector<std::string> names = FeatureNames();
  OrderedJson                           features = OrderedJson::object();
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    features[names[index]] = finding.features.at(index);
  }
  OrderedJson reasons = OrderedJson::array();
  for (const Reason & reason : finding.reasons)
  {
    reasons.push_back({ { "group", reason.group },
                        { "feature", reason.feature },
                        { "value", reason.value },
                        { "effect", reason.effect },
                        { "benign", reason.benign },
                        { "malignant", reason.malignant } });
  }
  const auto located = [&](auto field) {
    return finding.location ? OrderedJson(*finding.location.*field) : OrderedJson();
  };
  return { { "cluster", number },
           { "x", finding.centre.x },
           { "y", finding.centre.y },
           { "x_min", finding.xMin },
           { "y_min", finding.yMin },
           { "x_max", finding.xMax },
           { "y_max", finding.yMax },
           { "confidence", finding.confidence },
           { "malignancy", NullIfEmpty(finding.malignancy) },
           { "form", finding.form },
           { "distribution", finding.distribution },
           { "size_mm", NullIfEmpty(finding.sizeMm) },
           { "nipple_distance_mm", located(&Location::nippleDistanceMm) },
           { "along_mm", located(&Location::alongMm) },
           { "across_mm", located(&Location::acrossMm) },
           { "depth", located(&Location::depth) },
           { "baseline",
             reasons.empty() ? OrderedJson()
                             : OrderedJson(BaselineOf(finding.malignancy.value_or(0), finding.reasons)) },
           { "reasons", std::move(reasons) },
           { "features", std::move(features) },
           { "calcifications", CalcificationsToJson(finding.calcifications) } };
}

Finding
FindingFromJson(const OrderedJson & json)
{
  Finding finding;
  finding.centre = { json.at("x"), json.at("y") };
  finding.xMin = json.at("x_min");
  finding.yMin = json.at("y_min");
  finding.xMax = json.at("x_max");
  finding.yMax = json.at("y_max");
  finding.confidence = json.at("confidence");
  finding.malignancy = EmptyIfNull(json.at("malignancy"));
  finding.form = json.at("form");
  finding.distribution = json.at("distribution");
  for (const OrderedJson & one : json.at("reasons"))
  {
    finding.reasons.push_back({ one.at("feature"),
                                one.at("value"),
                                one.at("effect"),
                                one.at("benign"),
                                one.at("malignant"),
                                one.value("group", "") });
  }
  finding.sizeMm = EmptyIfNull(json.value("size_mm", OrderedJson()));
  if (!json.value("depth", OrderedJson()).is_null())
  {
    finding.location = { json.at("nipple_distance_mm"), json.at("along_mm"), json.at("across_mm"), json.at("depth") };
  }
  static const std::size_t count = FeatureNames().size();
  finding.features.assign(count, NAN);
  for (const auto & feature : json.at("features").items())
  {
    if (const auto place = FindFeature(feature.key()))
    {
      finding.features[*place] = EmptyIfNull(feature.value()).value_or(NAN);
    }
  }
  finding.calcifications = CalcificationsFromJson(json.at("calcifications"));
  return finding;
}

OrderedJson
ModelToJson(const AnalysisOptions & options)
{
  if (!options.score)
  {
    return nullptr;
  }
  const auto               model = options.model ? options.model : EmbeddedModel();
  const ModelDescription & description = model->Description();
  return { { "embedded", !options.model },
           { "learner", description.learner },
           { "training_table", description.training.table },
           { "training_checksum", description.training.checksum } };
}

OrderedJson
ResultToJson(const Case & item, const CaseResult & result, const AnalysisOptions & options)
{
  OrderedJson findings = OrderedJson::array();
  for (const Finding & finding : result.analysis.findings)
  {
    findings.push_back(FindingToJson(finding, findings.size() + 1));
  }
  OrderedJson candidates = OrderedJson::array();
  for (const Finding & candidate : result.analysis.candidates)
  {
    candidates.push_back(FindingToJson(candidate, findings.size() + candidates.size() + 1));
  }
  OrderedJson burden;
  if (result.analysis.burden)
  {
    for (const auto & [name, field] : BurdenFields)
    {
      burden[name] = *result.analysis.burden.*field;
    }
  }
  const auto & marked = result.analysis.marked;
  OrderedJson  roi;
  if (item.roi)
  {
    roi = item.roi->kind == Roi::Kind::MaskFile ? item.roi->file.filename().string() : item.roi->text;
  }
  return { { "format", "microcalc-result" },
           { "format_version", ResultFormatVersion },
           { "tool_version", MICROCALC_VERSION },
           { "notice", ResearchNotice },
           { "case", item.name },
           { "image",
             { { "width_px", result.width },
               { "height_px", result.height },
               { "spacing_x_mm", result.spacing.x },
               { "spacing_y_mm", result.spacing.y },
               { "spacing_rule", result.spacingRule },
               { "upside_down", result.isUpsideDown },
               { "kind", NameOf(result.kind) },
               { "side", item.row.side },
               { "view", item.row.view } } },
           { "settings",
             { { "analysis_mode", item.Mode() },
               { "roi", roi },
               { "marked_box",
                 marked ? OrderedJson{ marked->left, marked->top, marked->right, marked->bottom } : OrderedJson() },
               { "mask", item.mask.empty() ? OrderedJson() : OrderedJson(item.mask.filename().string()) },
               { "measurement", DescribeMeasurement(options.segmentation) },
               { "outlines", result.analysis.outlines },
               { "min_confidence", options.minConfidence },
               { "model", ModelToJson(options) } } },
           { "message", result.analysis.message },
           { "suspicion", NullIfEmpty(result.analysis.suspicion) },
           { "anatomy", result.analysis.anatomy ? AnatomyToJson(*result.analysis.anatomy) : OrderedJson() },
           { "findings", std::move(findings) },
           { "candidates", std::move(candidates) },
           { "burden", std::move(burden) },
           { "other_calcifications", CalcificationsToJson(result.analysis.others) },
           { "patch_runs", result.patch ? RunsToJson(*result.patch) : OrderedJson() } };
}

CaseResult
ResultFromJson(const OrderedJson & json)
{
  const OrderedJson & image = json.at("image");
  CaseResult          result;
  result.width = image.at("width_px");
  result.height = image.at("height_px");
  result.spacing = { image.at("spacing_x_mm"), image.at("spacing_y_mm") };
  result.spacingRule = image.at("spacing_rule");
  result.measurement = json.at("settings").at("measurement");
  result.isUpsideDown = image.value("upside_down", false);
  result.analysis.anatomy = AnatomyFromJson(json);
  result.analysis.outlines = json.at("settings").value("outlines", "");
  if (const OrderedJson box = json.at("settings").value("marked_box", OrderedJson()); !box.is_null())
  {
    result.analysis.marked = Box{ box.at(0), box.at(1), box.at(2), box.at(3) };
  }
  result.analysis.message = json.at("message");
  result.analysis.suspicion = EmptyIfNull(json.at("suspicion"));
  for (const OrderedJson & finding : json.at("findings"))
  {
    result.analysis.findings.push_back(FindingFromJson(finding));
  }
  for (const OrderedJson & candidate : json.value("candidates", OrderedJson::array()))
  {
    result.analysis.candidates.push_back(FindingFromJson(candidate));
  }
  if (const OrderedJson burden = json.value("burden", OrderedJson()); !burden.is_null())
  {
    Burden & totals = result.analysis.burden.emplace();
    for (const auto & [name, field] : BurdenFields)
    {
      totals.*field = burden.at(name);
    }
    result.analysis.others = CalcificationsFromJson(json.at("other_calcifications"));
  }
  if (!json.at("patch_runs").is_null())
  {
    result.patch = RunsFromJson(json.at("patch_runs"));
  }
  return result;
}
} // namespace

std::string
FormatResult(const Case & item, const CaseResult & result, const AnalysisOptions & options)
{
  return ResultToJson(item, result, options).dump(-1, ' ', false, OrderedJson::error_handler_t::replace) + '\n';
}

CaseResult
ParseResult(std::string_view text, const std::string & source)
{
  try
  {
    const auto json = OrderedJson::parse(text);
    if (const int version = json.at("format_version"); version < 1 || version > ResultFormatVersion)
    {
      throw Error(source + ": is of another format version. Run analyze again.");
    }
    return ResultFromJson(json);
  }
  catch (const OrderedJson::exception &)
  {
    throw Error(source + ": is damaged, or not a result of analyze. Run analyze again.");
  }
}
} // namespace microcalc
