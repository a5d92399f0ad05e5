# The headers are the same everywhere. A port has a folder named after its system, and takes the
# shared folders that suit it.
set(folders_for_Linux linux desktop posix)
set(folders_for_Windows windows desktop)
set(folders_for_Emscripten emscripten posix)
if(NOT folders_for_${CMAKE_SYSTEM_NAME})
  message(FATAL_ERROR "The game has no port to ${CMAKE_SYSTEM_NAME}. Use -DSALVO_GAME=OFF for the library alone.")
endif()
list(TRANSFORM folders_for_${CMAKE_SYSTEM_NAME} APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})
salvo_library(platform SOURCES ${sources} PUBLIC Threads::Threads)

# What else the port needs, such as libraries and options for the linker.
string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
include(${system}/port.cmake OPTIONAL)
