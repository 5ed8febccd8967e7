# An outside project, for scripts/check-packages.
cmake_minimum_required(VERSION 3.25...4.4)
project(Fetching LANGUAGES C CXX)

include(FetchContent)
set(MICROCALC_BUILD_ANALYSIS ON)
FetchContent_Declare(Microcalcification GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${REVISION})
FetchContent_MakeAvailable(Microcalcification)

add_executable(Suspicion Suspicion.cxx)
target_link_libraries(Suspicion PRIVATE Microcalcification::Analysis)
