# One static library for each folder, known to the others as salvo::NAME.
function(salvo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXPORTED" "" "SOURCES;PUBLIC;PRIVATE")
  if(NOT arg_SOURCES)
    file(GLOB arg_SOURCES CONFIGURE_DEPENDS *.cpp)
  endif()
  add_library(salvo_${name} STATIC ${arg_SOURCES})
  add_library(salvo::${name} ALIAS salvo_${name})
  target_compile_features(salvo_${name} PUBLIC cxx_std_20)
  target_link_libraries(salvo_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  # Little of a frame is spent in these, and much of a port's build would be.
  if(SALVO_SOURCES AND name MATCHES "^(scene|replay|links|bench|report|profile|editor|ui|state|screens|app)$")
    target_compile_options(salvo_${name} PRIVATE ${cold_optimisation})
  endif()
  # The tests spend their time in these, and sanitised code crawls at -O0. The checks make even the
  # smallest functions too large for Clang to inline, and the linker would then pick a slow copy.
  if(SALVO_SANITIZE AND name MATCHES "^(pool|flight|timing|support|history|mechanics|scene|earth|sim|render)$")
    target_compile_options(salvo_${name} PRIVATE -O1
                           "$<$<CXX_COMPILER_ID:Clang>:SHELL:-mllvm -inline-threshold=1000>")
  endif()
  if(NOT arg_EXPORTED)
    target_include_directories(salvo_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
    return()
  endif()

  # Other projects see src/include and nothing else of ours, installed or not.
  target_include_directories(salvo_${name} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_include_directories(salvo_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  if(NOT PROJECT_IS_TOP_LEVEL)
    target_include_directories(salvo_${name} SYSTEM INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>")
  endif()
  set_target_properties(salvo_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN)
    # A plugin can hold it, and then exports none of it. The standard library's templates stay visible
    # whatever the compiler is told, so the linker is told too.
    set_target_properties(salvo_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                          CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
    target_link_options(salvo_${name} INTERFACE "$<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,libsalvo_${name}.a>")
  endif()
  if(SALVO_OPTIMIZE AND NOT SALVO_SANITIZE)
    target_compile_options(salvo_${name} PRIVATE $<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O3>)
  endif()
endfunction()

# Each folder may use only those before it, and a test reads this list to see that it does.
set(folders
    pool flight timing
    platform support
    world/history world/mechanics world/scene world/earth world/sim world/replay
    world/duel world/links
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
