# Joins each folder's sources into one translation unit. The compiler and clang-tidy then read ITK's headers once a
# folder instead of once a file.

# These folders leave pixels and fitting to others. Optimising them less takes a third off the build.
set(plain_folders batch datasets export microcalc options paper programs python report slicer stages viewer)

function(microcalc_unit_per_folder directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    get_target_property(binary_dir ${target} BINARY_DIR)
    foreach(source ${sources})
      # A Highway source includes itself, and so stays apart.
      if(NOT source MATCHES "Simd\\.cxx$" AND source MATCHES "([a-z]+)/[A-Za-z0-9]+\\.cxx$")
        set(folder ${CMAKE_MATCH_1})
        set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
        if(folder IN_LIST plain_folders AND NOT MSVC)
          set_source_files_properties(${binary_dir}/CMakeFiles/${target}.dir/Unity/unity_${folder}_cxx.cxx
            TARGET_DIRECTORY ${target} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
        endif()
      endif()
    endforeach()
  endforeach()
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(child ${children})
    microcalc_unit_per_folder(${child})
  endforeach()
endfunction()

microcalc_unit_per_folder(${PROJECT_SOURCE_DIR})
