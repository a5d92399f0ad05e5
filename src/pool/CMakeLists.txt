salvo_library(pool EXPORTED SOURCES body_index.cpp body_pool.cpp body_reset.cpp index_set.cpp
              PUBLIC box2d::box2d)
