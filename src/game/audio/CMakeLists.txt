salvo_library(audio PUBLIC salvo::sim PRIVATE PkgConfig::sdl2_mixer)
