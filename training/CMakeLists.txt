# Makes the samples that the detector is fitted on. It is not installed.
add_executable(spot-samples SpotSamples.cxx Scene.cxx)
target_link_libraries(spot-samples PRIVATE Simulation)
