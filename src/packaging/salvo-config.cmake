include(CMakeFindDependencyMacro)
find_dependency(Threads)
# `find_package(salvo COMPONENTS timing)` needs no Box2D.
if(NOT TARGET box2d::box2d AND NOT "${salvo_FIND_COMPONENTS}" STREQUAL "timing")
  find_dependency(box2d 2.4)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/salvo-targets.cmake")
