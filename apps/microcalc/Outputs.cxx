#include "Outputs.h"

#include "microcalc/Error.h"
#include "options/Command.h"

#include "io/StageStamp.h"
#include "microcalc/Model.h"
#include "microcalc/Table.h"
#include "support/Text.h"

#include <fstream>
#include <iostream>

namespace microcalc::cli
{
namespace
{
namespace fs = std::filesystem;

template <typename TTest>
void
ProtectUnless(const fs::path & output, const std::string & kind, const TTest & isOfKind)
{
  std::error_code ignored;
  bool            replaceable = !fs::is_regular_file(output, ignored) || fs::is_empty(output, ignored);
  try
  {
    replaceable = replaceable || isOfKind();
  }
  catch (const Error &)
  {
    replaceable = false;
  }
  if (!replaceable)
  {
    throw UsageError(output.string() + " exists and is not " + kind +
                     ", so it is not replaced. Move it, or choose another output.");
  }
}
} // namespace

void
ProtectInputs(const std::filesystem::path & output, const std::vector<std::string> & inputs)
{
  for (const std::string & input : inputs)
  {
    std::error_code absent;
    if (std::filesystem::equivalent(output, input, absent))
    {
      throw UsageError(output.string() + " is an input, and would be overwritten. Choose another output.");
    }
  }
}

void
ProtectOtherTables(const fs::path & output, const std::vector<std::string> & columns, const std::string & command)
{
  ProtectUnless(output, "a table from '" + command + "'", [&] {
    const Table table = ReadTable(output, columns, TableText::AnyBytes);
    return std::ranges::all_of(columns, [&](const std::string & name) { return table.Find(name).has_value(); });
  });
}

void
ProtectAllButModels(const fs::path & output)
{
  ProtectUnless(output, "a model", [&] {
    std::string start(ModelSignature.size(), '\0');
    std::ifstream(output, std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
    return start == ModelSignature;
  });
}

void
ProtectOtherImages(const fs::path & output)
{
  ProtectUnless(
    output, "the output of a stage command", [&] { return !IsOneOf(ReadStageStamp(output), { "", PreviewStamp }); });
}

void
ProtectAllButPreviews(const fs::path & output)
{
  ProtectUnless(output, "a preview", [&] { return ReadStageStamp(output) == PreviewStamp; });
}

void
NoteKeptFile(const fs::path & file, const fs::path & keptAs)
{
  // In one piece, since workers write it too.
  std::cerr << "Kept " + file.string() + " as " + keptAs.filename().string() +
                 ", since it holds edits or results that this run would have replaced.\n";
}
} // namespace microcalc::cli
