salvo_library(scene PUBLIC salvo::flight salvo::support PRIVATE tomlplusplus::tomlplusplus)
