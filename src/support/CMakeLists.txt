salvo_library(support
              PUBLIC salvo::platform fmt::fmt nlohmann_json::nlohmann_json
              PRIVATE Boost::headers PkgConfig::icu PkgConfig::minizip ZLIB::ZLIB)
set_source_files_properties(arena.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(SALVO_SANITIZE)
  set_source_files_properties(arena.cpp PROPERTIES COMPILE_OPTIONS "-fno-sanitize=all;-DSALVO_SANITIZE")
endif()
file(RELATIVE_PATH assets_from_program "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/salvo")
set_source_files_properties(locations.cpp PROPERTIES
  COMPILE_DEFINITIONS "SALVO_ASSETS_FROM_PROGRAM=\"${assets_from_program}\"")
