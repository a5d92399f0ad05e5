salvo_library(report
  SOURCES analysis.cpp card.cpp charts.cpp csv_lines.cpp difference.cpp exports.cpp
          gate.cpp generated_frames.cpp html_report.cpp log_clock.cpp log_layout.cpp log_reader.cpp
          number_style.cpp other_formats.cpp own_columns.cpp pairing.cpp phases.cpp plain_answer.cpp
          pool_advice.cpp series.cpp slow_frames.cpp stretches.cpp summary_output.cpp svg_plot.cpp
          time_words.cpp
  PUBLIC salvo::frames salvo::scene)
