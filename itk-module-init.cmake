find_package(Threads REQUIRED)
find_package(hwy 1.0 QUIET)

# The machines that build ITK's wheels have no Highway, so the superbuild makes it.
if(NOT hwy_FOUND)
  set(superbuild ${CMAKE_CURRENT_BINARY_DIR}/MicrocalcificationHighway)
  set(tools -G ${CMAKE_GENERATOR})
  foreach(name GENERATOR_PLATFORM TOOLCHAIN_FILE C_COMPILER CXX_COMPILER MAKE_PROGRAM OSX_ARCHITECTURES OSX_DEPLOYMENT_TARGET)
    if(CMAKE_${name})
      list(APPEND tools -DCMAKE_${name}=${CMAKE_${name}})
    endif()
  endforeach()
  message(STATUS "Highway was not found, and is being built")
  execute_process(COMMAND ${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B ${superbuild} ${tools} -DMICROCALC_SUPERBUILD=ON
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${superbuild} --config Release --target Highway COMMAND_ERROR_IS_FATAL ANY)
  find_package(hwy 1.0 REQUIRED PATHS ${superbuild}/prefix NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
endif()
