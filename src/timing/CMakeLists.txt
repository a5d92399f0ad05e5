salvo_library(timing EXPORTED
  SOURCES column_names.cpp frame_recorder.cpp  recording_file.cpp row_writer.cpp
          statistics.cpp
  PRIVATE Threads::Threads)
