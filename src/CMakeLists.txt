# One static library for each folder, known to the others as salvo::NAME.
function(salvo_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
  add_library(salvo_${name} STATIC ${arg_SOURCES})
  add_library(salvo::${name} ALIAS salvo_${name})
  target_include_directories(salvo_${name} PUBLIC "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(salvo_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} salvo_warnings)
endfunction()

# Each folder may use only those before it.
foreach(folder pool flight support scene sim replay timing session bench report profile editor render
               audio ui app cli)
  add_subdirectory(${folder})
endforeach()
