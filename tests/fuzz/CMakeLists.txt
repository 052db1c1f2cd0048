find_package(LibArchive REQUIRED)
add_library(fuzz_targets STATIC corpus_targets.cpp list_targets.cpp model_targets.cpp samples.cpp syntax_targets.cpp
                                targets.cpp)
target_include_directories(fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_options(fuzz_targets PUBLIC -O0)
list(TRANSFORM WORTKERN_MODULES PREPEND wortkern_ OUTPUT_VARIABLE libraries)
target_link_libraries(fuzz_targets PUBLIC ${libraries} fmt::fmt PRIVATE LibArchive::LibArchive)

add_executable(fuzz_test replay_test.cpp)
target_link_libraries(fuzz_test PRIVATE fuzz_targets GTest::gtest_main)
target_compile_definitions(fuzz_test PRIVATE WORTKERN_FINDINGS="${CMAKE_CURRENT_SOURCE_DIR}/findings")
add_test(NAME fuzz COMMAND fuzz_test --gtest_brief=1)
set_target_properties(fuzz_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Every build compiles the driver, but only clang has libFuzzer to link it with.
add_library(fuzz_driver OBJECT driver.cpp)
target_link_libraries(fuzz_driver PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_driver)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
