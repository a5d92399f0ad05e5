salvo_library(duel PUBLIC salvo::sim)
