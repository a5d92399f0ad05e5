# Installs salvo::pool, salvo::flight and salvo::timing for find_package(salvo).
include(CMakePackageConfigHelpers)
set(config_folder "${CMAKE_INSTALL_LIBDIR}/cmake/salvo")

install(TARGETS salvo_pool salvo_flight salvo_timing EXPORT salvo-targets)
install(DIRECTORY ../include/salvo DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT salvo-targets NAMESPACE salvo:: DESTINATION "${config_folder}")
write_basic_package_version_file(salvo-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES salvo-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/salvo-config-version.cmake"
        DESTINATION "${config_folder}")
