#ifndef microcalc_Error_h
#define microcalc_Error_h

#include <stdexcept>

namespace microcalc
{
/** Input that cannot be used. The message is for the user: it names the file, the cause and the cure. */
class Error : public std::runtime_error
{
public:
  using std::runtime_error::runtime_error;
};
} // namespace microcalc

#endif
