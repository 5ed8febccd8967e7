cmake_minimum_required(VERSION 3.21)
project(Microcalcification VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(Microcalcification_LIBRARIES Microcalcification)

if(ITK_SOURCE_DIR)
  itk_module_impl()
  return()
elseif(Slicer_DIR AND PROJECT_IS_TOP_LEVEL)
  include(cmake/SlicerExtension.cmake)
  return()
endif()

option(MICROCALC_BUILD_ANALYSIS "Build the Analysis library: reading, learning and scoring" ${PROJECT_IS_TOP_LEVEL})
option(MICROCALC_BUILD_APPS "Build the command line, the viewer and the Slicer modules (needs Analysis)" ${PROJECT_IS_TOP_LEVEL})
option(MICROCALC_BUILD_TESTS "Build the tests and examples (needs the command line)" OFF)
option(MICROCALC_BUILD_BENCHMARK "Build the programs that scripts/benchmark times (needs the command line)" OFF)
option(MICROCALC_BUILD_PYTHON "Build the Python package (needs the command line)" OFF)
option(MICROCALC_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(MICROCALC_UNIT_PER_FOLDER "Compile each folder as one unit, for clang-tidy" OFF)
set(MICROCALC_TEST_PYTHON /usr/bin/python3 CACHE FILEPATH "A Python with the packages in scripts/packages/test.txt")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Conda's compiler must be given conda's headers, where the system has some of the same name.
string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/bin/" conda_compiler)
if(DEFINED ENV{CONDA_PREFIX} AND conda_compiler EQUAL 0)
  list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
endif()

include(GNUInstallDirs)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/${bin_to_lib}")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_options(-Wall -Wextra $<$<BOOL:${MICROCALC_WARNINGS_AS_ERRORS}>:-Werror>)
# Fused multiply-adds would make results depend on the processor.
add_compile_options(-ffp-contract=off)
# Each library that is loaded and not needed slows start-up.
add_link_options(LINKER:--as-needed)
# RPATH, unlike RUNPATH, comes before LD_LIBRARY_PATH, where Slicer puts its own ITK and DCMTK.
add_link_options(LINKER:--disable-new-dtags)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Saved results are reused only by the build that made them.
add_link_options(LINKER:--build-id)

include(cmake/StandaloneModule.cmake)

if(MICROCALC_BUILD_ANALYSIS)
  include(cmake/AnalysisLibrary.cmake)
endif()
if(MICROCALC_BUILD_APPS)
  add_subdirectory(src/preview)
  add_subdirectory(src/report)
  add_subdirectory(src/datasets)
  add_subdirectory(src/study)
  add_subdirectory(src/simulation)
  add_custom_target(programs)
  add_subdirectory(apps/options)
  add_subdirectory(apps/microcalc)
  add_subdirectory(apps/slicer)
  add_subdirectory(apps/viewer)
endif()
if(MICROCALC_BUILD_PYTHON OR MICROCALC_BUILD_TESTS OR MICROCALC_BUILD_BENCHMARK)
  add_subdirectory(python)
endif()
if(MICROCALC_BUILD_BENCHMARK)
  add_subdirectory(benchmark EXCLUDE_FROM_ALL)
endif()
if(MICROCALC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(training)
  # The tests build these against an installed tree. They are named here for the linter.
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()

if(MICROCALC_UNIT_PER_FOLDER)
  include(cmake/UnitPerFolder.cmake)
endif()

include(cmake/Package.cmake)
