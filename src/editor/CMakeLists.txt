salvo_library(editor SOURCES document.cpp editor.cpp scene_file.cpp selection.cpp stamps.cpp PUBLIC salvo::scene)
