find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# The verbs are a library of their own, as Python runs them too.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
add_library(wortkern_verbs STATIC ${sources})
list(TRANSFORM WORTKERN_MODULES PREPEND wortkern_ OUTPUT_VARIABLE libraries)
target_link_libraries(wortkern_verbs PUBLIC ${libraries} fmt::fmt PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
# Reading options takes no time worth the compiler's.
target_compile_options(wortkern_verbs PUBLIC -O1)
add_executable(wortkern main.cpp)
target_link_libraries(wortkern PRIVATE wortkern_verbs)
set_target_properties(wortkern PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS wortkern)
# The program finds its models at the same place in the build folder and where it is installed.
install(DIRECTORY ${PROJECT_SOURCE_DIR}/models DESTINATION share/wortkern)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/wortkern)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/models ${PROJECT_BINARY_DIR}/share/wortkern/models SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ ${PROJECT_SOURCE_DIR}/examples TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

wortkern_tests(cli wortkern_base nlohmann_json::nlohmann_json)
if(TARGET cli_test)
  add_dependencies(cli_test wortkern)
  target_compile_definitions(cli_test PRIVATE WORTKERN_PROGRAM="$<TARGET_FILE:wortkern>"
                                              WORTKERN_EXAMPLES="${PROJECT_SOURCE_DIR}/examples")
endif()
