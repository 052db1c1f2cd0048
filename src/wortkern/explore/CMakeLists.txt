find_package(nlohmann_json REQUIRED)
wortkern_module(explore USES study LINKS nlohmann_json::nlohmann_json)
