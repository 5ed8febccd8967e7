#include "kernels/BuildId.h"

namespace microcalc
{
std::string
BuildId()
{
  return
#include "BuildId.inc"
    ;
}
} // namespace microcalc
