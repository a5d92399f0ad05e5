salvo_library(pool SOURCES body_pool.cpp body_spec.cpp index_set.cpp parking.cpp
              PUBLIC box2d::box2d)
