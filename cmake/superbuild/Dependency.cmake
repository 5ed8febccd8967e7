# microcalc_dependency(), which builds one dependency as a static library and installs it in ${prefix}.
include(ExternalProject)
include(${CMAKE_CURRENT_LIST_DIR}/Sources.cmake)

set(MICROCALC_SOURCES "$ENV{MICROCALC_SOURCES}" CACHE PATH "A folder with source archives, which are then not downloaded")
set(MICROCALC_SUPPLIED "" CACHE STRING "The dependencies to take from the system, by their names in Sources.cmake")

set(prefix ${PROJECT_BINARY_DIR}/prefix)
set(common_options
  -DCMAKE_BUILD_TYPE:STRING=Release
  -DCMAKE_INSTALL_LIBDIR:STRING=lib
  -DCMAKE_INSTALL_MESSAGE:STRING=NEVER
  -DCMAKE_PREFIX_PATH:STRING=${prefix}$<SEMICOLON>$<JOIN:${CMAKE_PREFIX_PATH},$<SEMICOLON>>
  -DCMAKE_FIND_ROOT_PATH:STRING=${prefix}
  -DCMAKE_FIND_USE_PACKAGE_REGISTRY:BOOL=OFF
  # Their older C is not valid C23, which is now the default.
  -DCMAKE_C_STANDARD:STRING=11
  -DCMAKE_CXX_STANDARD:STRING=17
  -DCMAKE_POSITION_INDEPENDENT_CODE:BOOL=ON
  # CMake 4 refuses the older projects without this.
  -DCMAKE_POLICY_VERSION_MINIMUM:STRING=3.5
  -DBUILD_SHARED_LIBS:BOOL=OFF
  -DBUILD_TESTING:BOOL=OFF)
foreach(name TOOLCHAIN_FILE C_COMPILER CXX_COMPILER MAKE_PROGRAM OSX_ARCHITECTURES OSX_DEPLOYMENT_TARGET OSX_SYSROOT)
  if(CMAKE_${name})
    list(APPEND common_options -DCMAKE_${name}:STRING=${CMAKE_${name}})
  endif()
endforeach()

# microcalc_dependency(NAME LICENSES file... [DEPENDS name...] [OPTIONS -D...] [PROJECT folder] [SOURCE_SUBDIR folder])
# PROJECT names a folder beside this file, for a dependency with no CMake build that we can use.
function(microcalc_dependency name)
  if(name IN_LIST MICROCALC_SUPPLIED)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 the "" "PROJECT;SOURCE_SUBDIR" "LICENSES;DEPENDS;OPTIONS")
  list(POP_FRONT ${name}_PIN file sha256 sha1)
  cmake_path(GET file FILENAME archive)
  if(MICROCALC_SOURCES AND EXISTS ${MICROCALC_SOURCES}/${archive})
    set(urls ${MICROCALC_SOURCES}/${archive})
  else()
    set(urls http://deb.debian.org/debian/pool/main/${file} https://snapshot.debian.org/file/${sha1})
  endif()
  if(the_PROJECT)
    set(patch ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${the_PROJECT}.cmake CMakeLists.txt)
  endif()
  list(REMOVE_ITEM the_DEPENDS "" ${MICROCALC_SUPPLIED})

  ExternalProject_Add(${name}
    PREFIX ${name}
    LIST_SEPARATOR |
    URL ${urls}
    URL_HASH SHA256=${sha256}
    DOWNLOAD_NAME ${archive}
    DOWNLOAD_NO_PROGRESS ON
    SOURCE_SUBDIR "${the_SOURCE_SUBDIR}"
    PATCH_COMMAND "${patch}"
    DEPENDS ${the_DEPENDS}
    CMAKE_ARGS -Wno-dev --no-warn-unused-cli ${the_OPTIONS}
    CMAKE_CACHE_ARGS ${common_options} -DCMAKE_INSTALL_PREFIX:PATH=${prefix}
    LOG_CONFIGURE ON
    LOG_BUILD ON
    LOG_INSTALL ON
    LOG_OUTPUT_ON_FAILURE ON)
  foreach(file ${the_LICENSES})
    list(APPEND copies COMMAND ${CMAKE_COMMAND} -E copy ${file} ${prefix}/licenses/${name}/${file})
  endforeach()
  ExternalProject_Add_Step(${name} licenses ${copies} WORKING_DIRECTORY <SOURCE_DIR> DEPENDEES patch)
  set(dependencies ${dependencies} ${name} PARENT_SCOPE)
endfunction()
