#include "batch/ResultSpool.h"

#include "results/ResultJson.h"
#include "support/Files.h"

#include <cerrno>
#include <cstring>

namespace microcalc
{
ResultSpool::ResultSpool()
  : m_File(std::tmpfile(), std::fclose)
{
  if (!m_File)
  {
    throw WriteError(P_tmpdir, std::strerror(errno));
  }
}

void
ResultSpool::Put(const Case & item, const std::string & text)
{
  std::fseek(m_File.get(), 0, SEEK_END);
  m_Extents[&item] = { std::ftell(m_File.get()), text.size() };
  if (std::fwrite(text.data(), 1, text.size(), m_File.get()) != text.size() || std::fflush(m_File.get()) != 0)
  {
    throw WriteError(P_tmpdir, std::strerror(errno));
  }
}

CaseResult
ResultSpool::Load(const Case & item) const
{
  const Extent & extent = m_Extents.at(&item);
  std::string    text(extent.size, '\0');
  std::fseek(m_File.get(), extent.start, SEEK_SET);
  text.resize(std::fread(text.data(), 1, text.size(), m_File.get()));
  return ParseResult(text, item.name);
}
} // namespace microcalc
