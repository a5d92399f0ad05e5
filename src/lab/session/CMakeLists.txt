salvo_library(session
              PUBLIC salvo::history salvo::duel salvo::links salvo::replay salvo::frames)
set_source_files_properties(metadata.cpp PROPERTIES COMPILE_DEFINITIONS
  "SALVO_VERSION=\"${PROJECT_VERSION}\";SALVO_BUILD_TYPE=\"${CMAKE_BUILD_TYPE}\";SALVO_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\"")
