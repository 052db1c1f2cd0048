find_package(hwy REQUIRED)
wortkern_module(memory USES base corpus formats LINKS hwy::hwy TEST_LINKS hwy::hwy)
# A fused multiply-add would change the last bits of distances, and with them ties.
target_compile_options(wortkern_memory PRIVATE -ffp-contract=off)
