// A libFuzzer target for the parsers that are ours. An input's first byte chooses one. See scripts/fuzz.
#include "batch/OutcomeSheet.h"
#include "io/PgmImageIO.h"
#include "microcalc/Manifest.h"
#include "microcalc/Model.h"
#include "microcalc/detail/MaskAlgebra.h"
#include "support/Fingerprint.h"
#include "table/TableFormats.h"

#include <cmath>
#include <sys/mman.h>
#include <unistd.h>

namespace microcalc
{
namespace
{
void
Require(bool property)
{
  if (!property)
  {
    std::abort();
  }
}

/** The path of a file in memory with this content. */
std::string
AsFile(const std::string & content)
{
  static const int file = memfd_create("input", 0);
  Require(ftruncate(file, 0) == 0 && pwrite(file, content.data(), content.size(), 0) >= 0);
  return "/proc/self/fd/" + std::to_string(file);
}

void
FuzzArff(const std::string & content)
{
  const Table table = ParseArff(content, "input");
  FormatArff(table);
  for (const Table::Row & row : table.rows)
  {
    Require(row.cells.size() == table.columns.size());
    for (std::size_t column = 0; column < row.cells.size(); ++column)
    {
      Require(!std::isinf(table.Number(row, column)));
    }
  }
}

void
FuzzPgm(const std::string & content)
{
  const auto io = PgmImageIO::New();
  io->SetFileName(AsFile(content));
  io->ReadImageInformation();
  if (io->GetDimensions(0) * io->GetDimensions(1) <= 1'000'000)
  {
    std::vector<char> pixels(io->GetImageSizeInBytes());
    io->Read(pixels.data());
  }
}

void
FuzzRoi(const std::string & content)
{
  const auto grid = Image::New();
  grid->SetRegions(Image::SizeType{ { 64, 48, 1 } });
  if (const Roi roi = ParseRoi(content, "absent"); roi.kind != Roi::Kind::MaskFile)
  {
    const RunLengthMask shape = RoiShape(roi, *grid);
    Require(!shape.empty() && shape == Clipped(Normalized(shape), { 0, 0, 64, 48 }));
  }
}

void
FuzzManifest(const std::string & content)
{
  for (const ManifestRow & row : ReadManifest(AsFile(content)))
  {
    row.ImagePath();
    Require(row.spacing.empty() || ParseSpacing(row.spacing).x < SpacingLimitMm);
    FuzzRoi(row.roi.empty() ? "whole" : row.roi);
  }
}

void
FuzzOutcomes(const std::string & content)
{
  for (const OutcomeRow & row : ReadOutcomeSheet(AsFile(content)))
  {
    Require(row.date.empty() || row.date.size() == 8);
  }
}

/** The checksum is made right, or nothing behind it would be reached. */
void
FuzzModel(const std::string & content)
{
  const std::string body = content.substr(content.find('\n') + 1);
  const Model       model = Model::FromBytes("microcalc-model 1 " + Checksum(body) + '\n' + body, "input");
  for (const double value : { 0.0, -3.0, 1e9, double{ NAN } })
  {
    const std::vector<double> values(model.Features().size(), value);
    const double              probability = model.Predict(values);
    Require(probability >= 0 && probability <= 1);
    model.Explain(values);
  }
}
} // namespace
} // namespace microcalc

extern "C" int
LLVMFuzzerTestOneInput(const char * bytes, std::size_t size)
{
  using namespace microcalc;
  constexpr std::array targets{ FuzzArff, FuzzPgm, FuzzRoi, FuzzManifest, FuzzOutcomes, FuzzModel };
  const std::size_t    choice = size == 0 ? targets.size() : std::string_view("aprmol").find(bytes[0]);
  try
  {
    if (choice < targets.size())
    {
      targets[choice](std::string(bytes + 1, size - 1));
    }
  }
  // A refusal is a right answer. Any other exception is a fault.
  catch (const Error &)
  {
    return 0;
  }
  catch (const itk::ExceptionObject &)
  {
    return 0;
  }
  return 0;
}
