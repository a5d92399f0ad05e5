salvo_library(app SOURCES controls.cpp frame_loop.cpp game.cpp game_requests.cpp recording.cpp
                          tick_clock.cpp timeline.cpp window.cpp
              PUBLIC salvo::session salvo::ui)
