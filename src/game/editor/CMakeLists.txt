salvo_library(editor PUBLIC salvo::earth)
