#include "io/PgmImageIO.h"

#include "itkByteSwapper.h"

#include <cstdint>
#include <fstream>
#include <limits>

namespace microcalc
{
namespace
{
std::int64_t
ReadPgmNumber(std::istream & file, std::int64_t most)
{
  while ((file >> std::ws).peek() == '#')
  {
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  std::int64_t value = 0;
  if (!(file >> value) || value < 0 || value > most)
  {
    itkGenericExceptionMacro("a number is missing or out of range");
  }
  return value;
}
} // namespace

void
PgmImageIO::ReadImageInformation()
{
  std::ifstream file(m_FileName, std::ios::binary);
  SetFileType(file.ignore().get() == '2' ? itk::IOFileEnum::ASCII : itk::IOFileEnum::Binary);
  SetNumberOfDimensions(2);
  SetDimensions(0, ReadPgmNumber(file, INT32_MAX));
  SetDimensions(1, ReadPgmNumber(file, INT32_MAX));
  SetComponentType(ReadPgmNumber(file, UINT16_MAX) > UINT8_MAX ? IOComponentEnum::USHORT : IOComponentEnum::UCHAR);
  m_DataStart = file.ignore().tellg();
}

void
PgmImageIO::Read(void * buffer)
{
  std::ifstream file(m_FileName, std::ios::binary);
  file.seekg(m_DataStart);
  const bool   wide = GetComponentSize() == 2;
  const auto   count = GetImageSizeInPixels();
  auto * const words = static_cast<std::uint16_t *>(buffer);
  if (GetFileType() == itk::IOFileEnum::ASCII)
  {
    for (SizeType index = 0; index < count; ++index)
    {
      if (wide)
      {
        words[index] = ReadPgmNumber(file, UINT16_MAX);
      }
      else
      {
        static_cast<std::uint8_t *>(buffer)[index] = ReadPgmNumber(file, UINT8_MAX);
      }
    }
  }
  else if (!file.read(static_cast<char *>(buffer), GetImageSizeInBytes()))
  {
    itkGenericExceptionMacro("it ends before its last pixel");
  }
  else if (wide)
  {
    itk::ByteSwapper<std::uint16_t>::SwapRangeFromSystemToBigEndian(words, count);
  }
}

void
PgmImageIO::Write(const void * buffer)
{
  std::ofstream file(m_FileName, std::ios::binary);
  file << "P5\n" << GetDimensions(0) << ' ' << GetDimensions(1) << "\n255\n";
  if (!file.write(static_cast<const char *>(buffer), GetImageSizeInBytes()).flush())
  {
    itkGenericExceptionMacro("writing stopped short");
  }
}
} // namespace microcalc
