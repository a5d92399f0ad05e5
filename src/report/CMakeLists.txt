salvo_library(report
  SOURCES analysis.cpp charts.cpp csv_lines.cpp exports.cpp gate.cpp html_report.cpp log_layout.cpp log_reader.cpp
          number_style.cpp slow_frames.cpp summary_output.cpp svg_plot.cpp
  PUBLIC salvo::timing)
