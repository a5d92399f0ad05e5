salvo_library(sim SOURCES cannon.cpp emitters.cpp props.cpp settings.cpp simulation.cpp state_hash.cpp
              PUBLIC salvo::scene)
