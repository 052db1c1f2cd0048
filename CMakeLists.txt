cmake_minimum_required(VERSION 3.25)
project(wortkern VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The Python module is made of the same objects as the program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

option(WORTKERN_TESTS "Build the tests" ON)
option(WORTKERN_PYTHON "Build the Python module" OFF)
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # GCC 12 raises it falsely inside std::string
endif()

# Vectors are kept in arrays and classes, which Arm's SVE forbids. SSSE3 is too rare to be worth its build time.
add_compile_definitions("HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
pkg_check_modules(re2 REQUIRED IMPORTED_TARGET re2)
include(cmake/modules.cmake)
if(WORTKERN_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
endif()

# A module may include only those before it in this list.
set(WORTKERN_MODULES base corpus formats metrics draw memory annotate chain ingest kernels learn taggers classify space words search study explore serve)
foreach(module IN LISTS WORTKERN_MODULES)
  add_subdirectory(src/wortkern/${module})
endforeach()
add_subdirectory(src/cli)
if(WORTKERN_PYTHON)
  add_subdirectory(python)
endif()
include(cmake/library.cmake)
include(cmake/debian.cmake)
