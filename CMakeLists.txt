cmake_minimum_required(VERSION 3.22)
project(salvo VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A physics artillery sandbox that shows what pooling costs and saves")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Timings mean little in any other" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(SALVO_TESTS "Build the tests and benchmarks, if their libraries are installed" ON)
option(SALVO_WERROR "Treat warnings as errors" OFF)
option(SALVO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(GNUInstallDirs)
include(third_party/dependencies.cmake)

add_library(salvo_warnings INTERFACE)
target_compile_options(salvo_warnings INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion
                       $<$<BOOL:${SALVO_WERROR}>:-Werror>)
if(SALVO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()

# Programs find their assets relative to themselves, so the build tree copies the installed layout.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/salvo"
     SYMBOLIC)
install(DIRECTORY assets/ DESTINATION "${CMAKE_INSTALL_DATADIR}/salvo")

add_subdirectory(src)

if(SALVO_TESTS AND TARGET GTest::gmock AND rapidcheck_FOUND)
  enable_testing()
  add_subdirectory(tests)
elseif(SALVO_TESTS)
  message(STATUS "GoogleTest or RapidCheck is missing, so no tests are built; tests/run installs them")
endif()
