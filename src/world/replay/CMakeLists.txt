salvo_library(replay PUBLIC salvo::sim)
