salvo_library(render
  SOURCES backdrop.cpp camera.cpp cannon_painter.cpp canvas.cpp crowd_layer.cpp effects.cpp
          field_painter.cpp parking_traffic.cpp
          grain_painter.cpp joint_painter.cpp liquid_layer.cpp parking_painter.cpp particles.cpp
          pixel_field.cpp prop_painter.cpp sand_layer.cpp fill_painter.cpp scenery.cpp scorches.cpp screenshot.cpp shot_painter.cpp
          sprites.cpp stills.cpp streamed_image.cpp surface_marks.cpp trail.cpp wet_painter.cpp world_view.cpp
  PUBLIC salvo::sim SDL2::SDL2 PRIVATE PkgConfig::stb)
# Without this the compiler will not vectorise a comparison.
set_source_files_properties(crowd_layer.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
