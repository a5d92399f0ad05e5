salvo_library(screens
  SOURCES bench_screen.cpp edit_screen.cpp files_screen.cpp game_state.cpp opening.cpp menu_screens.cpp play_screen.cpp
          prompt_screens.cpp result_screen.cpp screen_stack.cpp watch_screen.cpp world_screen.cpp
          page_traffic.cpp timings_screen.cpp transfer_screens.cpp
  PUBLIC salvo::state)
