# zlib's own build always makes a shared library too.
cmake_minimum_required(VERSION 3.25...4.4)
project(zlib C)
file(GLOB sources *.c)
list(FILTER sources EXCLUDE REGEX "/gz[a-z]+\\.c$")
add_library(z STATIC ${sources})
install(TARGETS z)
install(FILES zlib.h zconf.h TYPE INCLUDE)
