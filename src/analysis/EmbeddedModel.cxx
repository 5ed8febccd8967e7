#include "microcalc/Analysis.h"
#include "microcalc/Model.h"

namespace microcalc
{
std::shared_ptr<const Model>
EmbeddedModel()
{
  static const unsigned char bytes[] = {
#include "MalignancyModel.inc"
  };
  static const auto model = std::make_shared<const Model>(
    Model::FromBytes({ reinterpret_cast<const char *>(bytes), sizeof bytes }, "the embedded model"));
  return model;
}
} // namespace microcalc
