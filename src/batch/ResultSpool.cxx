#include "batch/ResultSpool.h"

#include "results/ResultJson.h"
#include "support/Files.h"
#include "support/System.h"

#include <cerrno>
#include <cstring>

namespace microcalc
{
ResultSpool::ResultSpool()
  : m_File(OpenScratchFile(), std::fclose)
{
  if (!m_File)
  {
    throw WriteError("the temporary folder", std::strerror(errno));
  }
}

void
ResultSpool::Put(const Case & item, const std::string & text)
{
  std::fseek(m_File.get(), 0, SEEK_END);
  Extent & extent = m_Extents[&item];
  extent.size = text.size();
  std::fgetpos(m_File.get(), &extent.start);
  if (std::fwrite(text.data(), 1, text.size(), m_File.get()) != text.size() || std::fflush(m_File.get()) != 0)
  {
    throw WriteError("the temporary folder", std::strerror(errno));
  }
}

CaseResult
ResultSpool::Load(const Case & item) const
{
  const Extent & extent = m_Extents.at(&item);
  std::string    text(extent.size, '\0');
  std::fsetpos(m_File.get(), &extent.start);
  text.resize(std::fread(text.data(), 1, text.size(), m_File.get()));
  return ParseResult(text, item.name);
}
} // namespace microcalc
