cmake_minimum_required(VERSION 3.25)
project(study_example LANGUAGES CXX)

find_package(wortkern 0.1 REQUIRED)
add_executable(study study.cpp)
target_link_libraries(study PRIVATE wortkern::wortkern)
