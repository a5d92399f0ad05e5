# Installs the game, and what a desktop and a shell need to know of it.
install(TARGETS salvo)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/assets/" DESTINATION "${CMAKE_INSTALL_DATADIR}/salvo")
install(FILES salvo.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES salvo.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES salvo.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME salvo)
set(manual "${CMAKE_CURRENT_BINARY_DIR}/salvo.1.gz")
file(ARCHIVE_CREATE OUTPUT "${manual}" PATHS "${CMAKE_CURRENT_SOURCE_DIR}/salvo.1" FORMAT raw COMPRESSION GZip)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS salvo.1)
install(FILES "${manual}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(FILES "${PROJECT_SOURCE_DIR}/third_party/README.md" DESTINATION "${CMAKE_INSTALL_DOCDIR}/third_party")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION "${CMAKE_INSTALL_DOCDIR}" PATTERN make-animation EXCLUDE)
