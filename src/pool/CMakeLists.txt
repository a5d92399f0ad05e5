salvo_library(pool EXPORTED
              PUBLIC box2d::box2d)
