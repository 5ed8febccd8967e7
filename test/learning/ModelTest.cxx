#include "Samples.h"

#include "microcalc/Error.h"
#include "support/Fingerprint.h"

#include <gtest/gtest.h>

namespace microcalc::test
{
namespace
{
std::string
Refusal(const std::string & bytes)
{
  try
  {
    const Model model = Model::FromBytes(bytes, "site.model");
    // What opens must be written and read again without any change to what it predicts.
    const Model again = Model::FromBytes(model.Bytes(), "copy");
    for (const double value : { 0.5, static_cast<double>(NAN) })
    {
      const Values row(model.Features().size(), value);
      const double probability = model.Predict(row);
      EXPECT_TRUE(probability >= 0 && probability <= 1) << probability;
      EXPECT_EQ(again.Predict(row), probability);
    }
    return {};
  }
  catch (const Error & error)
  {
    return error.what();
  }
}

std::string
WithChecksum(const std::string & body)
{
  return "microcalc-model 1 " + Checksum(body) + '\n' + body;
}
} // namespace

TEST(ModelFile, UsesTheStandardCrc)
{
  EXPECT_EQ(Checksum("123456789"), "cbf43926");
}

TEST(ModelFile, SaysWhatIsWrongWithIt)
{
  const std::string bytes = Train(*FindLearner("tree"), Sample(20, 2, 1, 1)).Bytes();
  EXPECT_EQ(Refusal(bytes), "");
  EXPECT_EQ(Refusal("label,x\n").find("site.model: is not a model"), 0U);
  EXPECT_NE(Refusal("microcalc-model 2 0\n").find("a later microcalc"), std::string::npos);
  EXPECT_NE(Refusal(WithChecksum(std::string(100'000, '['))).find("nested"), std::string::npos);
  for (std::size_t size = 0; size < bytes.size(); ++size)
  {
    std::string flipped = bytes;
    flipped[size] ^= 0x10;
    EXPECT_NE(Refusal(flipped), "") << size;
    EXPECT_NE(Refusal(bytes.substr(0, size)), "") << size;
  }
}

TEST(ModelFile, IsRefusedOrWorksWhateverItsNumbersAre)
{
  RandomGenerator random(1);
  for (const char * name : { "tree", "adaboost", "svm-rbf", "knn", "mlp", "stack", "default" })
  {
    const std::string bytes = Train(*FindLearner(name), Sample(12, 2, 0.5, 1, 0.1)).Bytes();
    const std::string body = bytes.substr(bytes.find('\n') + 1);
    int               refused = 0;
    for (int trial = 0; trial < 300; ++trial)
    {
      std::string changed = body;
      char &      byte = changed[random.Below(trial % 2 == 0 ? body.size() : body.find('\n'))];
      byte = static_cast<char>(trial % 2 == 0 ? random.Below(256) : '0' + random.Below(10));
      refused += Refusal(WithChecksum(changed)).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 50) << name;
  }
}

TEST(Model, RefusesTheWrongNumberOfValues)
{
  EXPECT_THROW(Train(*FindLearner("bayes"), Sample(8, 2, 1, 1)).Predict({ 1 }), Error);
}
} // namespace microcalc::test
