#include "microcalc/Analysis.h"
#include "microcalc/Model.h"

// The assembler takes the file as it is, where a compiler would need seconds for an array of its bytes.
asm(".pushsection .rodata\n"
    "/* " MICROCALC_MODEL_HASH " */\n"
    "microcalcModelBegin:\n"
    ".incbin \"" MICROCALC_MODEL_FILE "\"\n"
    "microcalcModelEnd:\n"
    ".popsection\n");

extern "C" __attribute__((visibility("hidden"))) const char microcalcModelBegin[];
extern "C" __attribute__((visibility("hidden"))) const char microcalcModelEnd[];

namespace microcalc
{
std::shared_ptr<const Model>
EmbeddedModel()
{
  static const auto model = std::make_shared<const Model>(Model::FromBytes(
    { microcalcModelBegin, static_cast<std::size_t>(microcalcModelEnd - microcalcModelBegin) }, "the embedded model"));
  return model;
}
} // namespace microcalc
