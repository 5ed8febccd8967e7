if(NOT Python_EXECUTABLE)
  set(Python_EXECUTABLE ${MICROCALC_TEST_PYTHON})
endif()
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

# The package can be imported from this folder of the build.
set(package ${CMAKE_CURRENT_BINARY_DIR}/microcalc)
pybind11_add_module(_core NO_EXTRAS ${CMAKE_CURRENT_SOURCE_DIR}/Core.cxx)
target_link_libraries(_core PRIVATE Options Preview)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH "$ORIGIN")
file(GLOB sources CONFIGURE_DEPENDS microcalc/*.py* microcalc/py.typed)
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  configure_file(${source} ${package}/${name} COPYONLY)
endforeach()

# For setup.py.
install(TARGETS _core Analysis Microcalcification Raster
  LIBRARY DESTINATION microcalc COMPONENT wheel EXCLUDE_FROM_ALL NAMELINK_SKIP)
