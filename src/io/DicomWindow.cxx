#include "io/DicomWindow.h"

#include <cmath>

namespace microcalc
{
namespace
{
DisplayCurve
TableCurve(DicomFile & file)
{
  DcmItem *      item = nullptr;
  const Uint16 * entries = nullptr;
  unsigned long  count = 0;
  if (file.Data().findAndGetSequenceItem(DCM_VOILUTSequence, item).bad() ||
      item->findAndGetUint16Array(DCM_LUTData, entries, &count).bad() || count < 2)
  {
    return {};
  }
  const auto descriptor = [&](unsigned position) {
    OFString number;
    item->findAndGetOFString(DCM_LUTDescriptor, number, position);
    return std::atoi(number.c_str());
  };
  const bool   isSigned = file.Number(DCM_PixelRepresentation) == 1;
  const int    first = isSigned ? static_cast<std::int16_t>(descriptor(1)) : descriptor(1);
  const double white = (1 << std::clamp(descriptor(2), 8, 16)) - 1;
  return [table = std::vector<Uint16>(entries, entries + count), first, white](double value) {
    return table[std::lround(std::fmin(std::fmax(value - first, 0), table.size() - 1))] / white;
  };
}

DisplayCurve
WindowCurve(DicomFile & file)
{
  const auto   centre = file.Number(DCM_WindowCenter);
  const double width = file.Number(DCM_WindowWidth).value_or(0);
  if (!centre || width <= 1)
  {
    return {};
  }
  const std::string function = file.Text(DCM_VOILUTFunction);
  if (function == "SIGMOID")
  {
    return [=](double value) { return 1 / (1 + std::exp(-4 * (value - *centre) / width)); };
  }
  const double inset = function == "LINEAR_EXACT" ? 0 : 1;
  return [=](double value) { return std::clamp((value - *centre + inset / 2) / (width - inset) + 0.5, 0.0, 1.0); };
}
} // namespace

DisplayCurve
ReadVoiCurve(DicomFile & file)
{
  if (file.IsRaw() || file.Data().tagExistsWithValue(DCM_ModalityLUTSequence))
  {
    return {};
  }
  const DisplayCurve table = TableCurve(file);
  return table ? table : WindowCurve(file);
}
} // namespace microcalc
