cmake_minimum_required(VERSION 3.22)
project(salvo VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "A physics artillery sandbox that shows what pooling costs and saves")

# Inside another project, only the library is built, with that project's settings.
option(SALVO_GAME "Build the game as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(SALVO_INSTALL "Install the library, and the game if it is built" ${PROJECT_IS_TOP_LEVEL})
option(SALVO_TESTS "With the game, build tests and benchmarks if their libraries are installed"
       ${PROJECT_IS_TOP_LEVEL})
option(SALVO_OPTIMIZE "Optimise the library in a debug build too" ON)
option(SALVO_WERROR "Treat warnings as errors" OFF)
option(SALVO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SALVO_FUZZ "Instrument for libFuzzer, which needs Clang" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Timings mean little in any other" FORCE)
  endif()
  # Most of a file's cost is its libraries' headers, so this halves a first build.
  set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile each folder as one unit")
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wfloat-conversion
                      $<$<BOOL:${SALVO_WERROR}>:-Werror>)
endif()
# A fused multiply-add rounds once where Box2D rounds twice, and coasting must match it to the bit.
add_compile_options(-ffp-contract=off)
# For the parts of a port where little time is spent: quick to build, or for a site, to download.
set(cold_optimisation -O1)
if(EMSCRIPTEN)
  set(cold_optimisation -Oz)
  add_compile_options(-fwasm-exceptions -msimd128)
  add_link_options(-fwasm-exceptions)
endif()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # There GCC counts on the registers that its own copy of an inline function leaves alone, though
  # the linker may keep a copy that was optimised differently.
  add_compile_options(-fno-ipa-ra)
endif()
if(SALVO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizers})
endif()
if(SALVO_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

if(WIN32 AND SALVO_SOURCES)
  set(CMAKE_INSTALL_BINDIR .) # In the zip, the program is the first thing to be seen.
endif()
include(GNUInstallDirs)
include(third_party/dependencies.cmake)

if(SALVO_GAME)
  # Programs find their assets relative to themselves, so the build tree copies the installed layout.
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets"
       "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/salvo" SYMBOLIC)
endif()

add_subdirectory(src)
if(SALVO_INSTALL)
  add_subdirectory(src/packaging)
endif()

if(WIN32 AND SALVO_SOURCES AND EXISTS /usr/src/googletest)
  add_subdirectory(tests/windows)
elseif(SALVO_GAME AND SALVO_TESTS)
  if(TARGET GTest::gmock AND rapidcheck_FOUND)
    enable_testing()
    add_subdirectory(tests)
  else()
    message(STATUS "GoogleTest or RapidCheck is missing, so no tests are built; tests/run installs them")
  endif()
endif()
