# One static library for each folder, known to the others as salvo::NAME.
function(salvo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXPORTED" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(salvo_${name} STATIC ${arg_SOURCES})
  add_library(salvo::${name} ALIAS salvo_${name})
  target_compile_features(salvo_${name} PUBLIC cxx_std_20)
  target_link_libraries(salvo_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  # Little of a frame is spent in these, and much of a port's build would be.
  if(SALVO_SOURCES AND name MATCHES "^(scene|replay|bench|report|profile|editor|ui|state|screens|app)$")
    target_compile_options(salvo_${name} PRIVATE -O1)
  endif()
  if(NOT arg_EXPORTED)
    target_include_directories(salvo_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
    return()
  endif()

  # Other projects see <salvo/NAME/...> and nothing else of ours, installed or not.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/include/salvo")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/include/salvo/${name}" SYMBOLIC)
  target_include_directories(salvo_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_include_directories(salvo_${name} SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  set_target_properties(salvo_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN) # So that a shared library can hold it, at no cost in speed.
    set_target_properties(salvo_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(salvo_${name} PRIVATE -fno-semantic-interposition)
  endif()
  # The property tests spend their time here, and sanitised code that is not optimised crawls.
  target_compile_options(salvo_${name} PRIVATE $<$<BOOL:${SALVO_SANITIZE}>:-O1>)
endfunction()

# Each folder may use only those before it, and a test reads this list to see that it does.
set(folders
    pool flight timing
    platform support
    world/scene world/sim world/replay
    lab/frames lab/session lab/bench lab/report
    game/profile game/editor game/render game/audio game/ui
    game/state game/screens game/app
    cli)
if(NOT SALVO_GAME)
  set(folders pool flight timing)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder})
endforeach()
