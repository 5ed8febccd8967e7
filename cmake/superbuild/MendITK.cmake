# Read by ITK's project(). ITK 5.4.3 lacks an include that GCC 15 and later need.
set(header ${PROJECT_SOURCE_DIR}/Modules/Core/Common/include/itkFloatingPointExceptions.h)
file(READ ${header} text)
if(NOT text MATCHES "<cstdint>")
  file(WRITE ${header} "#include <cstdint>\n${text}")
endif()
