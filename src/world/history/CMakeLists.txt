salvo_library(history PUBLIC salvo::support PRIVATE PkgConfig::lz4)
