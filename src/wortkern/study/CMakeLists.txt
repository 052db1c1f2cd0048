find_package(nlohmann_json REQUIRED)
wortkern_module(study USES space LINKS nlohmann_json::nlohmann_json
                TEST_LINKS nlohmann_json::nlohmann_json)
