# Makes the samples that the detector is fitted on. It is not installed.
add_executable(detector-samples DetectorSamples.cxx Deposits.cxx Distractors.cxx Scene.cxx)
target_link_libraries(detector-samples PRIVATE Simulation)
