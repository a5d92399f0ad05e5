cmake_minimum_required(VERSION 3.22)
project(plugin LANGUAGES CXX)

add_subdirectory("${SALVO_SOURCE}" salvo)
add_library(plugin MODULE plugin.cpp)
set_target_properties(plugin PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(plugin PRIVATE -Wall -Wextra -Werror)
target_link_libraries(plugin PRIVATE salvo::flight salvo::timing)
