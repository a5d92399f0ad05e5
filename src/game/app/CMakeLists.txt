salvo_library(app SOURCES controls.cpp drive_keys.cpp frame_loop.cpp game.cpp keyboard_aim.cpp
              pointer_aim.cpp shortcuts.cpp touch_gestures.cpp window.cpp
              PUBLIC salvo::screens)
