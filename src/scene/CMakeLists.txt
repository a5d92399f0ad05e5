salvo_library(scene SOURCES scene.cpp scene_catalogue.cpp scene_reader.cpp toml_table.cpp
              PUBLIC salvo::flight salvo::support PRIVATE tomlplusplus::tomlplusplus)
