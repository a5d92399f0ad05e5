salvo_library(links PUBLIC salvo::duel salvo::replay)
