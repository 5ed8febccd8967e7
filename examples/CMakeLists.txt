cmake_minimum_required(VERSION 3.25...4.4)
project(MicrocalcificationExamples LANGUAGES CXX)

if(PROJECT_IS_TOP_LEVEL)
  find_package(Microcalcification REQUIRED COMPONENTS Analysis)
endif()

add_executable(SegmentSpecks SegmentSpecks.cxx)
target_link_libraries(SegmentSpecks PRIVATE Microcalcification::Microcalcification)

foreach(example ChainFilters AnalyzeImage DrawConfidentFindings TopHatDetector)
  add_executable(${example} ${example}.cxx)
  target_link_libraries(${example} PRIVATE Microcalcification::Analysis)
endforeach()

find_package(ITK REQUIRED COMPONENTS ITKImageFusion ITKImageIntensity ITKIOPNG ITKMathematicalMorphology ITKThresholding)
foreach(example DrawConfidentFindings TopHatDetector)
  target_include_directories(${example} SYSTEM PRIVATE ${ITK_INCLUDE_DIRS})
  target_link_libraries(${example} PRIVATE ${ITK_LIBRARIES})
endforeach()
