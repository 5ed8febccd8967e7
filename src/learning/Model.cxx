// A model file is a line with the format and a checksum of the rest, a line of JSON, and the arrays that it lists.
#include "microcalc/Model.h"

#include "learning/Fitted.h"
#include "microcalc/Error.h"
#include "support/Files.h"
#include "support/Fingerprint.h"
#include "support/Text.h"
#include "table/Vocabulary.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace microcalc
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingData, table, rows, patients, positives, negatives, checksum, note)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FeatureRanges, negative, positive)

namespace
{
static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "Model files are little-endian");

constexpr std::string_view ModelFormat = "1 ";
constexpr int              DeepestJson = 32;

struct ArrayType
{
  std::string_view name;
  std::size_t      bytes;
  bool (*holds)(double);
  void (*pack)(const Values &, std::string &);
  Values (*unpack)(const char *, std::size_t);
};

template <typename T>
constexpr ArrayType
ArrayTypeOf(std::string_view name)
{
  using Limits = std::numeric_limits<T>;
  return { name,
           sizeof(T),
           [](double value) {
             return std::is_same_v<T, double> ||
                    (value >= Limits::lowest() && value <= Limits::max() && static_cast<T>(value) == value);
           },
           [](const Values & values, std::string & bytes) {
             const std::vector<T> narrow(values.begin(), values.end());
             bytes.append(reinterpret_cast<const char *>(narrow.data()), narrow.size() * sizeof(T));
           },
           [](const char * bytes, std::size_t count) {
             Values values(count);
             for (std::size_t i = 0; i < count; ++i)
             {
               T value;
               std::memcpy(&value, bytes + i * sizeof(T), sizeof(T));
               values[i] = value;
             }
             return values;
           } };
}

/** An array is stored in the first that loses nothing. */
constexpr std::array ArrayTypes{ ArrayTypeOf<std::uint8_t>("u8"),
                                 ArrayTypeOf<std::uint16_t>("u16"),
                                 ArrayTypeOf<float>("f32"),
                                 ArrayTypeOf<double>("f64") };

nlohmann::json
PackFitted(const Fitted & fitted, std::string & bytes)
{
  nlohmann::json json{ { "predictor", fitted.predictor->name },
                       { "arrays", nlohmann::json::array() },
                       { "parts", nlohmann::json::array() } };
  for (const Values & values : fitted.arrays)
  {
    const ArrayType & type = *std::ranges::find_if(
      ArrayTypes, [&](const ArrayType & candidate) { return std::ranges::all_of(values, candidate.holds); });
    type.pack(values, bytes);
    json["arrays"].push_back({ { "type", type.name }, { "count", values.size() } });
  }
  for (const Fitted & part : fitted.parts)
  {
    json["parts"].push_back(PackFitted(part, bytes));
  }
  return json;
}

void
ExpectOfModel(bool condition, const char * otherwise)
{
  if (!condition)
  {
    throw std::invalid_argument(otherwise);
  }
}

Fitted
UnpackFitted(const nlohmann::json & json, std::string_view & bytes)
{
  Fitted fitted{ FindPredictor(json.at("predictor").get<std::string>()), {} };
  ExpectOfModel(fitted.predictor != nullptr, "it holds an unknown kind of learner");
  for (const nlohmann::json & array : json.at("arrays"))
  {
    const auto name = array.at("type").get<std::string>();
    const auto type = std::ranges::find_if(ArrayTypes, [&](auto & t) { return t.name == name; });
    const auto count = array.at("count").get<std::size_t>();
    ExpectOfModel(type != ArrayTypes.end() && count <= bytes.size() / type->bytes, "an array is cut short");
    fitted.arrays.push_back(type->unpack(bytes.data(), count)); // NOLINT(*-data-usage): counted, not text.
    bytes.remove_prefix(count * type->bytes);
  }
  for (const nlohmann::json & part : json.at("parts"))
  {
    fitted.parts.push_back(UnpackFitted(part, bytes));
  }
  return fitted;
}

Model
UnpackModel(std::string_view bytes)
{
  const auto       json = nlohmann::json::parse(TakeLine(bytes), [](int depth, auto, auto &) {
    ExpectOfModel(depth < DeepestJson, "it is nested too deeply");
    return true;
  });
  ModelDescription description;
  json.at("learner").get_to(description.learner);
  json.at("features").get_to(description.features);
  json.at("positive_class").get_to(description.positiveClass);
  json.at("measurement").get_to(description.measurement);
  json.at("training").get_to(description.training);
  // Files of version 0.1 have only the positive class.
  const bool positiveIsCancer =
    description.positiveClass == "1" || StandardLabel(description.positiveClass) == "malignant";
  description.cancerClass = json.value("cancer_class", positiveIsCancer ? description.positiveClass : "");
  description.outlines = json.value("outlines", "");
  description.confidenceLine = json.value("confidence_line", description.confidenceLine);
  ExpectOfModel(description.confidenceLine[0] > 0, "its confidence does not rise");
  description.ranges = json.value("ranges", description.ranges);
  ExpectOfModel(description.ranges.empty() || description.ranges.size() == description.features.size(),
                "its ranges do not fit its features");
  if (const nlohmann::json & range = json.at("pixel_range_mm"); !range.is_null())
  {
    const auto ends = range.get<std::array<double, 2>>();
    ExpectOfModel(ends[0] > 0 && ends[0] <= ends[1], "its pixel range is empty");
    description.pixelRangeMm = ends;
  }
  Fitted fitted = UnpackFitted(json.at("fit"), bytes);
  ExpectOfModel(bytes.empty() && !description.features.empty() && fitted.Accepts(description.features.size()),
                "its parts do not fit together");
  return { std::move(description), std::move(fitted) };
}
} // namespace

Model::Model(ModelDescription description, Fitted fitted)
  : m_Description(std::move(description))
  , m_Fitted(std::make_shared<const Fitted>(std::move(fitted)))
{}

Model
Model::Load(const std::filesystem::path & path)
{
  return FromBytes(ReadBytes(path, MaxModelBytes), path.string());
}

Model
Model::FromBytes(std::string_view bytes, const std::string & name)
{
  std::string_view first = Trim(TakeLine(bytes));
  const auto       take = [&first](std::string_view word) {
    const bool found = first.starts_with(word);
    first.remove_prefix(found ? word.size() : 0);
    return found;
  };
  if (!take(ModelSignature))
  {
    throw Error(name + ": is not a model. 'microcalc train' writes one.");
  }
  if (!take(ModelFormat))
  {
    throw Error(name +
                ": is in a model format that this version does not know. Use a later microcalc, or train it again.");
  }
  try
  {
    ExpectOfModel(first == Checksum(bytes), "its checksum is wrong");
    return UnpackModel(bytes);
  }
  catch (const std::exception & error)
  {
    throw Error(name + ": is damaged (" + error.what() + "). Copy it again as a binary file, or train it again.");
  }
}

std::string
Model::Bytes() const
{
  std::string          arrays;
  const auto &         range = m_Description.pixelRangeMm;
  const nlohmann::json json{ { "learner", m_Description.learner },
                             { "features", m_Description.features },
                             { "positive_class", m_Description.positiveClass },
                             { "cancer_class", m_Description.cancerClass },
                             { "measurement", m_Description.measurement },
                             { "outlines", m_Description.outlines },
                             { "training", m_Description.training },
                             { "confidence_line", m_Description.confidenceLine },
                             { "ranges", m_Description.ranges },
                             { "pixel_range_mm", range ? nlohmann::json(*range) : nlohmann::json() },
                             { "fit", PackFitted(*m_Fitted, arrays) } };
  const std::string    body = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n' + arrays;
  return std::string(ModelSignature).append(ModelFormat) + Checksum(body) + '\n' + body;
}

double
Model::Confidence(double detected) const
{
  const auto [slope, intercept] = m_Description.confidenceLine;
  return slope == 1 && intercept == 0
           ? detected
           : Prediction::FromLogOdds(slope * std::log(detected / (1 - detected)) + intercept).probability;
}

double
Model::Predict(const std::vector<double> & valuesInFeatureOrder) const
{
  if (valuesInFeatureOrder.size() != Features().size())
  {
    throw Error("The model takes " + std::to_string(Features().size()) + " features, not " +
                std::to_string(valuesInFeatureOrder.size()) + ". Give a value or NaN for each of Features().");
  }
  const double probability = m_Fitted->Predict(valuesInFeatureOrder).probability;
  if (std::isnan(probability))
  {
    throw Error("The model gives no probability, so its numbers are damaged. Train it again.");
  }
  return std::clamp(probability, 0.0, 1.0);
}
} // namespace microcalc
