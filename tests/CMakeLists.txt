include(GoogleTest)

add_library(salvo_test_helpers STATIC helpers/main.cpp helpers/process.cpp hardening/readers.cpp)
target_include_directories(salvo_test_helpers PUBLIC .)
target_link_libraries(salvo_test_helpers PUBLIC salvo::app salvo::report
                      GTest::gtest GTest::gmock rapidcheck)
target_compile_definitions(salvo_test_helpers PUBLIC SALVO_PROGRAM="$<TARGET_FILE:salvo>"
                           SALVO_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")

# Tests are compiled in three units: nearly all of a test file's cost is its libraries' headers.
add_executable(salvo_tests)
function(test_unit name)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*_test.cpp")
    target_sources(salvo_tests PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  endforeach()
endfunction()
test_unit(world pool flight platform support world/* game/editor)
test_unit(tools timing lab/* game/profile cli hardening)
test_unit(game game/render game/audio game/ui game/app window)
set_target_properties(salvo_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_compile_options(salvo_tests PRIVATE $<IF:$<BOOL:${SALVO_SANITIZE}>,-O0,-O1>)
target_compile_definitions(salvo_tests PRIVATE $<$<BOOL:${SALVO_SANITIZE}>:SALVO_SANITIZE>)
target_link_libraries(salvo_tests PRIVATE salvo_test_helpers salvo_allocation_hooks)
add_dependencies(salvo_tests salvo)
gtest_discover_tests(salvo_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 300)

function(script_test name script)
  add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/${script}" ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()
script_test(FoldersDependOneWay packaging/folder_order_test)
# A sanitised library links only into a sanitised program, and runs under no cap on memory.
if(NOT SALVO_SANITIZE)
  script_test(Example.BuildsAgainstTheInstalledLibrary packaging/library_test "${PROJECT_BINARY_DIR}" installed)
  script_test(Example.BuildsWithSalvoAsASubdirectory packaging/library_test "${PROJECT_BINARY_DIR}" subdirectory)
  script_test(TheManualsSnippetsCompile packaging/manual_test "${CMAKE_CXX_COMPILER}")
  script_test(TheRecorderStandsAlone packaging/timing_test "${PROJECT_BINARY_DIR}")
  script_test(PackagesPlayAndRecord packaging/packages_test "${PROJECT_BINARY_DIR}")
  script_test(LimitsHoldAtTheirEdges hardening/limits $<TARGET_FILE:salvo>)
endif()

add_executable(salvo_soak hardening/soak.cpp)
target_include_directories(salvo_soak PRIVATE .)
target_link_libraries(salvo_soak PRIVATE salvo::session salvo_allocation_hooks)
add_test(NAME ShortSoak COMMAND salvo_soak 4000 1)

# hardening/races builds this alone under ThreadSanitizer, so it links no more than it needs.
add_executable(salvo_races hardening/races.cpp ../src/world/sim/thread_pool.cpp ../src/world/sim/threads.cpp)
target_include_directories(salvo_races PRIVATE ../src)
target_link_libraries(salvo_races PRIVATE salvo::flight salvo::history salvo_allocation_hooks)

# These are built everywhere, so that every check sees them.
add_executable(salvo_example ../docs/example/example.cpp)
target_link_libraries(salvo_example PRIVATE salvo::flight)
add_test(NAME Example.Runs COMMAND salvo_example)
add_executable(salvo_shooter ../docs/example/shooter/game.cpp ../docs/example/shooter/main.cpp)
target_link_libraries(salvo_shooter PRIVATE salvo::flight salvo::timing)
add_test(NAME Example.ShooterRuns COMMAND salvo_shooter coast shooter.csv)
add_executable(salvo_dunes ../docs/example/dunes/battle.cpp ../docs/example/dunes/main.cpp)
target_link_libraries(salvo_dunes PRIVATE salvo::flight)
add_test(NAME Example.DunesRuns COMMAND salvo_dunes dunes.save)
add_library(salvo_fuzz_entry OBJECT hardening/fuzzer.cpp)
target_include_directories(salvo_fuzz_entry PRIVATE .)

if(SALVO_FUZZ)
  add_executable(salvo_fuzzer hardening/readers.cpp)
  target_include_directories(salvo_fuzzer PRIVATE .)
  target_link_libraries(salvo_fuzzer PRIVATE salvo_fuzz_entry salvo::session salvo::report salvo::profile
                        -fsanitize=fuzzer)
endif()

if(SALVO_CHIPMUNK AND NOT SALVO_SANITIZE)
  file(GLOB sources CONFIGURE_DEPENDS "benchmarks/*.cpp")
  add_executable(salvo_benchmarks ${sources})
  target_include_directories(salvo_benchmarks PRIVATE .)
  target_compile_definitions(salvo_benchmarks PRIVATE SALVO_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
  target_link_libraries(salvo_benchmarks PRIVATE salvo::app salvo_allocation_hooks ${SALVO_CHIPMUNK})
endif()

add_executable(salvo_solver replays/solver.cpp)
target_link_libraries(salvo_solver PRIVATE salvo::session)
add_executable(salvo_recorder replays/recorder.cpp)
target_link_libraries(salvo_recorder PRIVATE salvo::session)

# Never built. It gives .ci/tidy all of src as one unit, so even file-local names must not clash.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.cpp")
list(FILTER sources EXCLUDE REGEX "/src/platform/(emscripten|windows)/")
add_library(salvo_all_source OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(salvo_all_source PRIVATE salvo::app salvo::report CLI11::CLI11
                      tomlplusplus::tomlplusplus PkgConfig::sdl2_mixer PkgConfig::stb PkgConfig::icu PkgConfig::minizip
                      PkgConfig::lz4 Boost::headers)
foreach(text ASSETS_FROM_PROGRAM BOX2D_VERSION BUILD_TYPE COMPILER FONT_FOLDER TOML_VERSION VERSION)
  target_compile_definitions(salvo_all_source PRIVATE SALVO_${text}="${text}")
endforeach()
add_library(salvo_planted_bug OBJECT EXCLUDE_FROM_ALL hardening/planted_bug.cpp)
