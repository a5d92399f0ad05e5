salvo_library(app SOURCES controls.cpp demo.cpp frame_loop.cpp game.cpp recording.cpp tick_clock.cpp window.cpp
              PUBLIC salvo::session salvo::ui)
