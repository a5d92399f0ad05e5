salvo_library(render
  PUBLIC salvo::sim SDL2::SDL2 PRIVATE PkgConfig::stb)
# Without this the compiler will not vectorise a comparison.
set_source_files_properties(crowd_layer.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
