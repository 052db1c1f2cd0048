find_package(CURL REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)
find_package(Threads REQUIRED)
wortkern_module(chain USES annotate LINKS ICU::uc Threads::Threads ${CMAKE_DL_LIBS})
# libcurl is loaded on first use, so only its headers count here.
target_include_directories(wortkern_chain SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS remote/services.xsd)
file(READ remote/services.xsd schema)
configure_file(remote/services_schema.cpp.in services_schema.cpp @ONLY)
target_sources(wortkern_chain PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/services_schema.cpp)
install(FILES remote/services.xsd DESTINATION share/wortkern)
