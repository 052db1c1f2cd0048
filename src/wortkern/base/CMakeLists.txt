find_package(ICU REQUIRED COMPONENTS uc data)
find_package(TBB REQUIRED)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
wortkern_module(base LINKS ICU::uc ICU::data TBB::tbb PkgConfig::xxhash)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS WORTKERN_VERSION="${PROJECT_VERSION}")
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  # Half of oneTBB is in its headers, and would seem to race with the other half. The file declares its hand-offs instead.
  set_source_files_properties(threads.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=thread
                                                     COMPILE_DEFINITIONS WORTKERN_THREAD_SANITIZER)
endif()
