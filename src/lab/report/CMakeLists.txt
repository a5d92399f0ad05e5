salvo_library(report
  PUBLIC salvo::frames salvo::scene)
