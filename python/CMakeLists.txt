# The package can be imported from this folder of the build. setup.py installs it.
set(package ${CMAKE_CURRENT_BINARY_DIR}/microcalc)
file(GLOB sources CONFIGURE_DEPENDS microcalc/*.py microcalc/py.typed)
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  configure_file(${source} ${package}/${name} COPYONLY)
endforeach()
file(MAKE_DIRECTORY ${package}/native)
file(CREATE_LINK ${CMAKE_LIBRARY_OUTPUT_DIRECTORY} ${package}/native/lib SYMBOLIC)
