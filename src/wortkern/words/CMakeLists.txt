find_package(nlohmann_json REQUIRED)
wortkern_module(words USES draw memory classify LINKS nlohmann_json::nlohmann_json)
