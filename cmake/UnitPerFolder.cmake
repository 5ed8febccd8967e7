# Joins each folder's sources into one translation unit. clang-tidy spends most of its time in ITK's headers, and
# this has it read them once a folder instead of once a file.
function(microcalc_unit_per_folder directory)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  foreach(target ${targets})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
      # A Highway source includes itself, and so stays apart.
      if(source MATCHES "([a-z]+)/[A-Za-z0-9]+\\.cxx$")
        set(folder ${CMAKE_MATCH_1})
        if(NOT source MATCHES "Simd\\.cxx$")
          set_source_files_properties(${source} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${folder})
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
