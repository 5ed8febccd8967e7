# Folders and flags for everything that is built outside ITK.
# The superbuild sets MICROCALC_SELF_CONTAINED: the libraries are then static, and only the programs are installed.
if(MICROCALC_SELF_CONTAINED)
  set(library_kind STATIC)
else()
  set(library_kind SHARED)
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
if(APPLE)
  set(origin @loader_path)
else()
  set(origin $ORIGIN)
endif()
set(CMAKE_INSTALL_RPATH ${origin} ${origin}/${bin_to_lib})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)

if(MSVC)
  add_compile_options(/utf-8 /bigobj /permissive-)
else()
  add_compile_options(-Wall -Wextra $<$<BOOL:${MICROCALC_WARNINGS_AS_ERRORS}>:-Werror>)
  # Fused multiply-adds would make results depend on the processor.
  add_compile_options(-ffp-contract=off)
endif()
# In C++23, GCC 16.2 destroys temporaries that it never made in `for (x : a && Make().empty() ? b : c)`.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-range-for-ext-temps>)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX NOGDI WIN32_LEAN_AND_MEAN _USE_MATH_DEFINES BOOST_ALL_NO_LIB)
  if(MINGW)
    add_compile_options(-Wa,-mbig-obj)
  endif()
elseif(NOT APPLE)
  # Each library that is loaded and not needed slows start-up.
  add_link_options(LINKER:--as-needed)
  # RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH, where Slicer puts its own ITK and DCMTK.
  add_link_options(LINKER:--disable-new-dtags)
  # Conda's linker seeks a library's own needs under its sysroot, unless it is told this.
  add_link_options(LINKER:-rpath-link,${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
endif()
