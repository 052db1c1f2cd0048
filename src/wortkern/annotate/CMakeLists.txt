find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
wortkern_module(annotate USES corpus formats LINKS hwy::hwy ICU::uc TEST_LINKS hwy::hwy)
# For the dot products of bytes in Ice Lake, Zen 4 and later.
set_source_files_properties(network/byte_layer.cpp PROPERTIES COMPILE_DEFINITIONS HWY_WANT_AVX3_DL)
# Lets the compiler vectorize square roots.
target_compile_options(wortkern_annotate PRIVATE -fno-math-errno)
