salvo_library(state
  PUBLIC salvo::audio salvo::report salvo::session salvo::ui)
