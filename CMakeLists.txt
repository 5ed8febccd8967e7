# Written for CMake 4.4 and GCC 16. Slicer's factory, ITK's wheel builders and Debian's .deb bring older ones.
cmake_minimum_required(VERSION 3.25...4.4)
project(Microcalcification VERSION 0.1.0 LANGUAGES C CXX)

# ITK's own standard, which the filters and every installed header keep to. The rest is C++23.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(Microcalcification_LIBRARIES Microcalcification)

if(ITK_SOURCE_DIR)
  itk_module_impl()
  return()
endif()

# ITK's remote modules are built against its build tree, with nothing but the filters.
if(PROJECT_IS_TOP_LEVEL AND EXISTS "${ITK_DIR}/CMakeCache.txt"
    AND NOT (Slicer_DIR OR MICROCALC_BUILD_ANALYSIS OR MICROCALC_BUILD_APPS))
  find_package(ITK 5.2 REQUIRED)
  list(APPEND CMAKE_MODULE_PATH ${ITK_CMAKE_DIR})
  if(NOT ITKGoogleTest IN_LIST ITK_MODULES_ENABLED)
    option(BUILD_TESTING "Build the tests, which need ITKGoogleTest" OFF)
  endif()
  include(itk-module-init.cmake) # ITK reads this only for a module in its own tree.
  include(ITKModuleExternal)
  return()
endif()

include(CMakeDependentOption)
option(MICROCALC_SUPERBUILD "Build the dependencies too, and install programs that need nothing else" OFF)
option(MICROCALC_BUILD_ANALYSIS "Build the Analysis library: reading, learning and scoring" ${PROJECT_IS_TOP_LEVEL})
option(MICROCALC_BUILD_APPS "Build the command line, the Slicer modules and what Python calls (needs Analysis)" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(MICROCALC_BUILD_VIEWER "Build the window of `view`, on VTK and X11" ON
  "MICROCALC_BUILD_APPS;CMAKE_SYSTEM_NAME STREQUAL Linux;NOT Slicer_DIR" OFF)
option(MICROCALC_BUILD_TESTS "Build the tests and examples (needs the command line)" OFF)
option(MICROCALC_BUILD_BENCHMARK "Build the programs that scripts/benchmark times (needs the command line)" OFF)
option(MICROCALC_WARNINGS_AS_ERRORS "Stop at a compiler warning" $ENV{MICROCALC_WARNINGS_AS_ERRORS})
option(MICROCALC_UNIT_PER_FOLDER "Compile each folder as one unit, which halves a whole build" ON)
set(MICROCALC_TEST_PYTHON ${PROJECT_SOURCE_DIR}/build/test-tools/bin/python CACHE FILEPATH
  "A Python with the packages in scripts/packages/test-tools.txt")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

if(Slicer_DIR AND PROJECT_IS_TOP_LEVEL)
  # The Extensions Index reads these from this file. The project has no public address yet: see docs/slicer.md.
  set(EXTENSION_HOMEPAGE "https://example.org/SlicerMicrocalcification")
  set(EXTENSION_ICONURL "https://example.org/SlicerMicrocalcification/apps/slicer/icon.png")
  set(EXTENSION_SCREENSHOTURLS "https://example.org/SlicerMicrocalcification/docs/phantom.png")
  include(cmake/SlicerExtension.cmake)
  return()
elseif(MICROCALC_SUPERBUILD)
  include(cmake/superbuild/SuperBuild.cmake)
  install(DIRECTORY ${stage}/ DESTINATION . USE_SOURCE_PERMISSIONS COMPONENT programs)
  return()
endif()

# Conda's compiler must be given conda's headers, where the system has some of the same name.
string(FIND "${CMAKE_CXX_COMPILER}" "$ENV{CONDA_PREFIX}/bin/" conda_compiler)
if(DEFINED ENV{CONDA_PREFIX} AND conda_compiler EQUAL 0)
  list(APPEND CMAKE_PREFIX_PATH $ENV{CONDA_PREFIX})
endif()

include(cmake/BuildSettings.cmake)
include(cmake/StandaloneModule.cmake)

set(CMAKE_CXX_STANDARD 23)
if(MICROCALC_BUILD_ANALYSIS)
  include(cmake/AnalysisLibrary.cmake)
endif()
if(MICROCALC_BUILD_APPS)
  add_subdirectory(src/preview)
  add_subdirectory(src/report)
  add_subdirectory(src/datasets)
  add_subdirectory(src/paper)
  add_subdirectory(src/simulation)
  add_custom_target(programs)
  add_subdirectory(apps/options)
  add_subdirectory(apps/programs)
  if(NOT WIN32)
    add_subdirectory(python)
  endif()
endif()
if(MICROCALC_BUILD_VIEWER)
  add_subdirectory(apps/viewer)
endif()
if(MICROCALC_BUILD_BENCHMARK)
  add_subdirectory(benchmark EXCLUDE_FROM_ALL)
endif()
if(MICROCALC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
if(MICROCALC_BUILD_TESTS AND NOT MICROCALC_SELF_CONTAINED)
  add_subdirectory(training)
  # The tests build these against an installed tree. They are named here for the linter.
  add_subdirectory(examples EXCLUDE_FROM_ALL)
endif()

if(MICROCALC_UNIT_PER_FOLDER)
  include(cmake/UnitPerFolder.cmake)
endif()

include(cmake/Package.cmake)
