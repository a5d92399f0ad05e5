salvo_library(sim PUBLIC salvo::earth salvo::mechanics)
