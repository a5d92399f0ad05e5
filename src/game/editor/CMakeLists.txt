salvo_library(editor
  SOURCES autosave.cpp copying.cpp document.cpp drawing.cpp editor.cpp freehand.cpp joining.cpp moving.cpp
          refusals.cpp resting.cpp scene_file.cpp selection.cpp stamps.cpp text_delta.cpp
  PUBLIC salvo::scene)
