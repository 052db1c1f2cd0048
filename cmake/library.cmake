# What find_package(wortkern) finds: the modules, their headers, and wortkern::wortkern for all of them.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wortkern)

find_package(nlohmann_json REQUIRED)
list(TRANSFORM WORTKERN_MODULES PREPEND wortkern_ OUTPUT_VARIABLE modules)
add_library(wortkern_library INTERFACE)
set_target_properties(wortkern_library PROPERTIES EXPORT_NAME wortkern)
target_link_libraries(wortkern_library INTERFACE ${modules} fmt::fmt nlohmann_json::nlohmann_json)
target_compile_features(wortkern_library INTERFACE cxx_std_20)

install(TARGETS wortkern_library ${modules} EXPORT wortkern
        ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/wortkern COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/wortkern TYPE INCLUDE COMPONENT development FILES_MATCHING PATTERN "*.hpp")
install(EXPORT wortkern NAMESPACE wortkern:: FILE wortkern-targets.cmake DESTINATION ${package_folder}
        COMPONENT development)

set(MODEL_FOLDER share/wortkern/models)
configure_package_config_file(cmake/wortkern-config.cmake.in package/wortkern-config.cmake
                              INSTALL_DESTINATION ${package_folder} PATH_VARS MODEL_FOLDER)
write_basic_package_version_file(package/wortkern-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/package/wortkern-config.cmake
              ${PROJECT_BINARY_DIR}/package/wortkern-config-version.cmake cmake/installed_models.cpp
        DESTINATION ${package_folder} COMPONENT development)
