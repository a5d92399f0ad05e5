salvo_library(pool EXPORTED
  SOURCES body_index.cpp body_pool.cpp body_snapshot.cpp body_spec.cpp index_set.cpp parking.cpp
  PUBLIC box2d::box2d)
