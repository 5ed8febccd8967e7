# Writes to OUTPUT a digest of TOOLS and of the product's files in ROOT. Saved results are reused only while it is the same.
file(GLOB_RECURSE files ${ROOT}/include/* ${ROOT}/src/* ${ROOT}/apps/* ${ROOT}/models/*)
foreach(file ${files})
  file(MD5 ${file} digest)
  string(MD5 TOOLS "${TOOLS}${digest}")
endforeach()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "\"${TOOLS}\"\n")
