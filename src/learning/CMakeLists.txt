file(GLOB sources CONFIGURE_DEPENDS *.cxx)
target_sources(Analysis PRIVATE ${sources})

microcalc_import_itk(microcalc_itk_eigen ITKEigen3)
find_path(SVM_INCLUDE_DIR svm.h PATH_SUFFIXES libsvm REQUIRED)
find_library(SVM_LIBRARY svm REQUIRED)
target_include_directories(Analysis SYSTEM PRIVATE ${SVM_INCLUDE_DIR})
target_link_libraries(Analysis PRIVATE microcalc_itk_eigen hwy::hwy ${SVM_LIBRARY})
