cmake_minimum_required(VERSION 3.22)
project(timing_only LANGUAGES CXX)

find_package(salvo REQUIRED COMPONENTS timing)
add_executable(timing_only main.cpp)
target_compile_options(timing_only PRIVATE -fno-rtti -fno-exceptions)
target_link_libraries(timing_only PRIVATE salvo::timing)
