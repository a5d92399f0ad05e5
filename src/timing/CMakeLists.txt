salvo_library(timing EXPORTED
  PRIVATE Threads::Threads)
