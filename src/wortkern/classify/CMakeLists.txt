find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
wortkern_module(classify USES formats metrics kernels learn LINKS nlohmann_json::nlohmann_json TEST_LINKS hwy::hwy)
