salvo_library(sim PUBLIC salvo::scene)
