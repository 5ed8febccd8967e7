if(COMMAND itk_module_test)
  itk_module_test()
  file(GLOB sources module/*.cxx)
  CreateGoogleTestDriver(Microcalcification "${Microcalcification-Test_LIBRARIES};hwy::hwy" "${sources}")
  target_include_directories(MicrocalcificationGTestDriver PRIVATE ../src)
  return()
endif()

find_package(GTest REQUIRED)
include(GoogleTest)

# One GoogleTest program a folder.
function(microcalc_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cxx)
  if(sources)
    add_executable(test-${folder} ${sources})
    target_include_directories(test-${folder} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(test-${folder} PRIVATE GTest::gtest_main ${ARGN})
    target_compile_options(test-${folder} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<CXX_COMPILER_ID:MSVC>>>:-O1>)
    gtest_discover_tests(test-${folder} DISCOVERY_MODE PRE_TEST)
  endif()
endfunction()

microcalc_import_itk(ITKReference ITKConnectedComponents)
microcalc_add_tests(module Microcalcification ITKReference hwy::hwy)
set_target_properties(test-module PROPERTIES CXX_STANDARD 17) # ITK builds these too.
if(MICROCALC_SELF_CONTAINED)
  return() # scripts/check-packages runs the command line's suites on a package.
endif()
microcalc_add_tests(learning Analysis hwy::hwy)
microcalc_add_tests(io Analysis)
microcalc_add_tests(analysis Analysis)

# The command line is tested from outside, with independent readers and reference programs.
file(GLOB suites CONFIGURE_DEPENDS cli/test_*.py)
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  string(REPLACE "test_" "cli." name ${name})
  add_test(NAME ${name} COMMAND ${MICROCALC_TEST_PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${suite})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT "MICROCALC_BUILD=${PROJECT_BINARY_DIR}"
    SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ")
endforeach()
# The longest start first, so that none runs alone at the end.
set_tests_properties(cli.main_job cli.report cli.package cli.weka cli.dicom_output cli.resume PROPERTIES COST 100)

# Scripts of their own build these. They are named here for the linter.
foreach(source fetch/Suspicion.cxx fuzz/Parsers.cxx)
  get_filename_component(folder ${source} DIRECTORY)
  add_library(lint-${folder} OBJECT EXCLUDE_FROM_ALL ${source})
  target_include_directories(lint-${folder} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(lint-${folder} PRIVATE Analysis)
endforeach()
