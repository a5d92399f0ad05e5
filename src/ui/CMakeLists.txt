salvo_library(ui
  SOURCES graphs.cpp hud.cpp imgui_bridge.cpp imgui_input.cpp overlay.cpp pool_controls.cpp theme.cpp
          widgets.cpp
  PUBLIC salvo::render salvo::timing PkgConfig::imgui)
set_source_files_properties(theme.cpp PROPERTIES
  COMPILE_DEFINITIONS "SALVO_FONT_FOLDER=\"${SALVO_FONT_FOLDER}\"")
