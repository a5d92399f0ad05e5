salvo_library(ui
  PUBLIC salvo::render salvo::bench salvo::report salvo::editor salvo::profile PkgConfig::imgui)
set_source_files_properties(fonts.cpp PROPERTIES
  COMPILE_DEFINITIONS "SALVO_FONT_FOLDER=\"${SALVO_FONT_FOLDER}\"")
