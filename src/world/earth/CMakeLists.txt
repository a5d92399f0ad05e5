salvo_library(earth PUBLIC salvo::scene)
