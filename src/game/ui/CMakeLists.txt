salvo_library(ui
  SOURCES editor_panels.cpp file_dialog.cpp files_panel.cpp drive_panel.cpp form.cpp machine_forms.cpp miniature.cpp scene_form.cpp tool_buttons.cpp weapon_forms.cpp
          gizmos.cpp inspector.cpp sandbox_panel.cpp
          bench_panel.cpp graphs.cpp hud.cpp imgui_bridge.cpp imgui_input.cpp imgui_versions.cpp
          fonts.cpp level_panels.cpp number_fields.cpp shortcut_key.cpp typed_number.cpp
          level_picker.cpp menu_panels.cpp overlay.cpp pool_controls.cpp replay_bar.cpp theme.cpp
          timings_graph.cpp timings_panel.cpp timings_tabs.cpp
          lesson_panel.cpp parking_inset.cpp pool_summary.cpp question_panel.cpp name_field.cpp
          weapon_bar.cpp widgets.cpp
  PUBLIC salvo::render salvo::bench salvo::report salvo::editor salvo::profile PkgConfig::imgui)
set_source_files_properties(fonts.cpp PROPERTIES
  COMPILE_DEFINITIONS "SALVO_FONT_FOLDER=\"${SALVO_FONT_FOLDER}\"")
