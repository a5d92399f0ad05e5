salvo_library(bench SOURCES bench.cpp bench_input.cpp bench_output.cpp noise.cpp speed_chart.cpp trial.cpp verdict.cpp PUBLIC salvo::session)
