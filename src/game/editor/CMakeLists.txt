salvo_library(editor PUBLIC salvo::scene)
