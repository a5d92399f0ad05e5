salvo_library(editor PUBLIC salvo::earth PRIVATE salvo::profile)
