find_package(hwy 1.0 REQUIRED)
find_package(Threads REQUIRED)
