salvo_library(frames SOURCES demand.cpp recorder.cpp PUBLIC salvo::support salvo::timing)
# Replacing operator new is a program's decision, so programs link this and libraries do not.
add_library(salvo_allocation_hooks OBJECT allocation_hooks.cpp)
target_link_libraries(salvo_allocation_hooks PUBLIC salvo::support box2d::box2d)
