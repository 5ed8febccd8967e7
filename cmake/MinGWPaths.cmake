# GCC 12's std::filesystem::path writes strings as UTF-8, but reads them in the C locale, which garbles every accent.
# The compiler gets a copy of that header which reads UTF-8 too.
find_file(MICROCALC_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(READ ${MICROCALC_PATH_HEADER} header)
string(REPLACE "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "struct _UCvt : std::codecvt_utf8_utf16<wchar_t>"
  header "${header}")
file(CONFIGURE OUTPUT mingw/bits/fs_path.h CONTENT "@header@" @ONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/mingw)
