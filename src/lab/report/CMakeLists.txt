salvo_library(report
  SOURCES analysis.cpp charts.cpp csv_lines.cpp exports.cpp gate.cpp generated_frames.cpp html_report.cpp
          log_clock.cpp log_layout.cpp log_reader.cpp number_style.cpp other_formats.cpp own_columns.cpp
          pairing.cpp phases.cpp pool_advice.cpp slow_frames.cpp summary_output.cpp svg_plot.cpp
  PUBLIC salvo::frames)
