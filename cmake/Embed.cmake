# Writes a file's bytes as the contents of a C array, to a file of that name in the current binary folder.
function(microcalc_embed file name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} digits HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes ${digits})
  file(CONFIGURE OUTPUT ${name} CONTENT ${bytes})
endfunction()
