add_executable(salvo flags.cpp main.cpp outputs.cpp play.cpp run.cpp)
target_link_libraries(salvo PRIVATE salvo::app salvo_allocation_hooks CLI11::CLI11 salvo_warnings)
install(TARGETS salvo)
