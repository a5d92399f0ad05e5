salvo_library(bench PUBLIC salvo::session)
