cmake_minimum_required(VERSION 3.22)
project(no_rtti LANGUAGES CXX)

find_package(salvo REQUIRED)
add_executable(no_rtti main.cpp)
target_compile_options(no_rtti PRIVATE -fno-rtti)
target_link_libraries(no_rtti PRIVATE salvo::flight)
