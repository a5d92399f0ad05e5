salvo_library(scene
  SOURCES body_reader.cpp convex_pieces.cpp field_reader.cpp fill_lattice.cpp grain_packing.cpp joined_bodies.cpp
          machine_reader.cpp material_reader.cpp materials.cpp scene.cpp scene_catalogue.cpp scene_reader.cpp
          scene_writer.cpp shape.cpp toml_table.cpp toml_text.cpp weapon_reader.cpp
  PUBLIC salvo::flight salvo::support PRIVATE tomlplusplus::tomlplusplus)
