salvo_library(screens
  PUBLIC salvo::state)
