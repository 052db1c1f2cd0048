find_package(hwy REQUIRED)
pkg_check_modules(divsufsort REQUIRED IMPORTED_TARGET libdivsufsort)
find_library(STEMMER_LIBRARY stemmer REQUIRED)
wortkern_module(kernels USES chain LINKS hwy::hwy hwy::hwy_contrib PkgConfig::divsufsort ${STEMMER_LIBRARY}
                TEST_LINKS hwy::hwy)
