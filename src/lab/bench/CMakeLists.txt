salvo_library(bench SOURCES bench.cpp bench_output.cpp demand.cpp speed_chart.cpp trial.cpp verdict.cpp PUBLIC salvo::session)
