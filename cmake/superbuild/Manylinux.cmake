# A toolchain file: programs for glibc 2.28 and later, from the conda-forge compiler in $MICROCALC_TOOLCHAIN.
set(tools $ENV{MICROCALC_TOOLCHAIN})
set(CMAKE_C_COMPILER ${tools}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${tools}/bin/x86_64-conda-linux-gnu-g++)

set(CMAKE_C_FLAGS_INIT "-ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT ${CMAKE_C_FLAGS_INIT})
foreach(kind EXE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,-rpath-link,${tools}/lib")
endforeach()

# manylinux lets a program need libGL, but not the two libraries that it has been divided into.
set(OPENGL_opengl_LIBRARY ${tools}/lib/libGL.so)
set(OPENGL_glx_LIBRARY ${tools}/lib/libGL.so)

# Nothing of the host's may be found, since it needs the host's glibc.
list(APPEND CMAKE_FIND_ROOT_PATH ${tools} ${tools}/x86_64-conda-linux-gnu/sysroot)
list(APPEND CMAKE_SYSTEM_PREFIX_PATH /)
foreach(kind INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
