#ifndef microcalc_Model_h
#define microcalc_Model_h

#include "microcalc/Reason.h"

#include <array>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace microcalc
{
struct Fitted;

/** How a model file starts. */
constexpr std::string_view ModelSignature = "microcalc-model ";

constexpr std::size_t MaxModelBytes = 256'000'000;

/** What a model was fitted on. */
struct TrainingData
{
  std::string table; ///< The file's name, without its folder.
  std::size_t rows = 0;
  std::size_t patients = 0;
  std::size_t positives = 0;
  std::size_t negatives = 0;
  std::string checksum; ///< CRC-32 of the values, classes and grouping that were used.
  std::string note;     ///< Such as the credit for the data.
};

/** A feature's values in each class of the training data. */
struct FeatureRanges
{
  Quartiles negative;
  Quartiles positive;
};

struct ModelDescription
{
  std::string                          learner;
  std::vector<std::string>             features;
  std::string                          positiveClass;
  std::string                          measurement; ///< How the features were measured; empty for a foreign table.
  std::optional<std::array<double, 2>> pixelRangeMm;
  TrainingData                         training;
  std::vector<FeatureRanges>           ranges{}; ///< One for each feature, or none.
  /** The positive class or the only other one. Empty if neither is known to be cancer. */
  std::string cancerClass{};
  std::string outlines{}; ///< Who outlined the training data: "adaptive", "paper" or "user", with commas; or empty.
  std::array<double, 2> confidenceLine{ 1, 0 }; ///< The slope and intercept that recalibrate a confidence's log odds.
};

/** A fitted classifier. It never changes, so threads may share it, and copies are cheap. */
class Model
{
public:
  Model(ModelDescription description, Fitted fitted);

  /** Throws Error for a file that is damaged, of a later format, or no model. */
  static Model
  Load(const std::filesystem::path & path);

  /** As Load. The name is for messages. */
  static Model
  FromBytes(std::string_view bytes, const std::string & name);

  /** The content of a model file. Equal models give equal bytes. */
  std::string
  Bytes() const;

  const ModelDescription &
  Description() const
  {
    return m_Description;
  }

  const std::vector<std::string> &
  Features() const
  {
    return m_Description.features;
  }

  const std::string &
  Measurement() const
  {
    return m_Description.measurement;
  }

  /** The least and greatest pixel size to which it applies. */
  std::optional<std::array<double, 2>>
  PixelRangeMm() const
  {
    return m_Description.pixelRangeMm;
  }

  bool
  HoldsAt(double pixelMm) const
  {
    constexpr double rounding = 1e-6;
    const auto &     range = m_Description.pixelRangeMm;
    return !range || (pixelMm >= (*range)[0] - rounding && pixelMm <= (*range)[1] + rounding);
  }

  /** For the learning code, which alone knows the type. */
  const Fitted &
  Fit() const
  {
    return *m_Fitted;
  }

  /** The probability of the positive class. NaN is a missing value, and is always allowed. */
  double
  Predict(const std::vector<double> & valuesInFeatureOrder) const;

  /** The detector's confidence in a cluster, after any recalibration. It keeps their order. */
  double
  Confidence(double detected) const;

  /** A reason for each group of features that the model has values for, the strongest first. */
  std::vector<Reason>
  Explain(const std::vector<double> & values) const;

private:
  ModelDescription              m_Description;
  std::shared_ptr<const Fitted> m_Fitted;
};
} // namespace microcalc

#endif
