salvo_library(support
              PUBLIC salvo::platform fmt::fmt nlohmann_json::nlohmann_json
              PRIVATE PkgConfig::icu PkgConfig::minizip)
file(RELATIVE_PATH assets_from_program "${CMAKE_INSTALL_FULL_BINDIR}"
     "${CMAKE_INSTALL_FULL_DATADIR}/salvo")
set_source_files_properties(locations.cpp PROPERTIES
  COMPILE_DEFINITIONS "SALVO_ASSETS_FROM_PROGRAM=\"${assets_from_program}\"")
