# Builds the module outside ITK's source tree. An installed ITK lacks the module macros, so the few that
# itk-module.cmake and src/CMakeLists.txt call are supplied here.
include(GenerateExportHeader)

function(itk_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "ENABLE_SHARED;EXCLUDE_FROM_DEFAULT"
    "DESCRIPTION;EXPORT_CODE_BUILD;EXPORT_CODE_INSTALL" "DEPENDS;TEST_DEPENDS")
  set(MICROCALC_ITK_COMPONENTS ${module_DEPENDS} PARENT_SCOPE)
endfunction()

# Wraps ITK components in an imported target, since ITK's own targets carry no include paths.
function(microcalc_import_itk target)
  find_package(ITK 5.2 REQUIRED COMPONENTS ${ARGN})
  set(ITK_VERSION ${ITK_VERSION} PARENT_SCOPE)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${ITK_INCLUDE_DIRS})
  target_link_libraries(${target} INTERFACE ${ITK_LIBRARIES})
endfunction()

function(itk_module_add_library name)
  add_library(${name} ${library_kind} ${ARGN})
  add_library(Microcalcification::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  generate_export_header(${name}
    EXPORT_MACRO_NAME ${name}_EXPORT
    EXPORT_FILE_NAME ${PROJECT_BINARY_DIR}/include/${name}Export.h)
  if(library_kind STREQUAL STATIC)
    target_compile_definitions(${name} PUBLIC MICROCALCIFICATION_STATIC_DEFINE)
  endif()
  target_include_directories(${name} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/Microcalcification>)
  target_link_libraries(${name} LINK_PUBLIC Microcalcification::ITK)
endfunction()

include(${PROJECT_SOURCE_DIR}/itk-module.cmake)
include(${PROJECT_SOURCE_DIR}/itk-module-init.cmake)
microcalc_import_itk(Microcalcification::ITK ${MICROCALC_ITK_COMPONENTS})
add_subdirectory(src)
