salvo_library(state
  SOURCES campaign.cpp document_controller.cpp file_kind.cpp live_world.cpp notices.cpp recording.cpp
          follow.cpp gallery.cpp lesson.cpp tick_clock.cpp tick_scheduler.cpp tick_timer.cpp view.cpp
  PUBLIC salvo::audio salvo::report salvo::session salvo::ui)
