#ifndef microcalc_ResultSpool_h
#define microcalc_ResultSpool_h

#include "results/Case.h"

#include <cstdio>
#include <map>

namespace microcalc
{
/** Results that wait for their table on disk, so that memory does not grow with them. The file has no name, and so goes
 * with the process. */
class ResultSpool
{
public:
  /** Throws WriteError, as Put() does. */
  ResultSpool();

  /** Takes the text of a result.json. The case must not move. */
  void
  Put(const Case & item, const std::string & text);

  /** Throws Error. */
  CaseResult
  Load(const Case & item) const;

private:
  struct Extent
  {
    std::fpos_t start;
    std::size_t size;
  };

  std::unique_ptr<std::FILE, int (*)(std::FILE *)> m_File;
  std::map<const Case *, Extent>                   m_Extents;
};
} // namespace microcalc

#endif
