# The zip: one folder, with the program at its top.
install(TARGETS salvo salvo_console DESTINATION .)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/assets/" DESTINATION "${CMAKE_INSTALL_DATADIR}/salvo")
install(FILES ${typeface} DESTINATION "${CMAKE_INSTALL_DATADIR}/salvo/fonts")
install(FILES "${PROJECT_SOURCE_DIR}/README.md" DESTINATION .)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" DESTINATION . FILES_MATCHING PATTERN *.md
        PATTERN images EXCLUDE PATTERN example EXCLUDE)

install(FILES copyright DESTINATION . RENAME copyright.txt)
install_notices("${port_packages};mingw-w64-common;gcc-mingw-w64-base" third_party)
install_common_licences(third_party)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "salvo-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
include(CPack)
