# What run.py times in C++. Neither program is installed.
add_executable(benchmark-ours OurJobs.cxx)
target_include_directories(benchmark-ours PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(benchmark-ours PRIVATE Analysis hwy::hwy)

microcalc_import_itk(ITKStock
  ITKImageFunction ITKImageGrid ITKImageIntensity ITKIOGDCM ITKIOTIFF ITKLabelMap ITKMathematicalMorphology
  ITKSmoothing ITKThresholding)
add_executable(benchmark-itk StockItkJobs.cxx)
target_link_libraries(benchmark-itk PRIVATE ITKStock)

add_custom_target(benchmarks)
add_dependencies(benchmarks programs benchmark-ours benchmark-itk)
