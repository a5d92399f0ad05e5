add_executable(salvo bench.cpp flags.cpp headless.cpp main.cpp outputs.cpp replay.cpp report.cpp
               scene_commands.cpp windowed.cpp)
target_link_libraries(salvo PRIVATE salvo::app salvo::report salvo_allocation_hooks CLI11::CLI11 salvo_warnings)
install(TARGETS salvo)
