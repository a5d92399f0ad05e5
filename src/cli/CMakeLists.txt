add_executable(salvo bench.cpp flags.cpp headless.cpp main.cpp outputs.cpp replay.cpp report.cpp report_inputs.cpp
               scene_commands.cpp version.cpp windowed.cpp)
target_link_libraries(salvo PRIVATE salvo::app salvo::report salvo_allocation_hooks CLI11::CLI11
                      PkgConfig::sdl2_mixer)
target_compile_definitions(salvo PRIVATE SALVO_BOX2D_VERSION="${box2d_VERSION}"
                           SALVO_TOML_VERSION="${tomlplusplus_VERSION}")
set_target_properties(salvo PROPERTIES WIN32_EXECUTABLE ON)
target_compile_options(salvo PRIVATE $<$<BOOL:${SALVO_SOURCES}>:${cold_optimisation}>)
