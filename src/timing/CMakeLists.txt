salvo_library(timing SOURCES allocations.cpp frame_row.cpp recorder.cpp statistics.cpp
              PUBLIC salvo::support Threads::Threads)
# Replacing operator new is a program's decision, so programs link this and libraries do not.
add_library(salvo_allocation_hooks OBJECT allocation_hooks.cpp)
target_link_libraries(salvo_allocation_hooks PUBLIC salvo::timing box2d::box2d)
