# `cpack` in the build folder makes a .deb and a .tar.gz.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(notices "${CMAKE_INSTALL_DOCDIR}/third_party")
install_notices("${compiled_in_packages}" "${notices}")

# The archive has no package manager behind it, so it carries the typeface and every library but SDL,
# which has to match the system's display and sound.
set_target_properties(salvo PROPERTIES INSTALL_RPATH "$ORIGIN/../lib/salvo")
# An RPATH, unlike a RUNPATH, also serves what those libraries need in turn, such as ICU's data: ld.so(8).
target_link_options(salvo PRIVATE LINKER:--disable-new-dtags)
install(TARGETS salvo RUNTIME_DEPENDENCY_SET libraries COMPONENT bundle EXCLUDE_FROM_ALL)
install(RUNTIME_DEPENDENCY_SET libraries DESTINATION lib/salvo COMPONENT bundle EXCLUDE_FROM_ALL
        PRE_INCLUDE_REGEXES "^lib(box2d|fmt|tomlplusplus|stb|icuuc|icudata|minizip|lz4)[.]" PRE_EXCLUDE_REGEXES ".")
install(FILES ${typeface} OPTIONAL
        DESTINATION "${CMAKE_INSTALL_DATADIR}/salvo/fonts" COMPONENT bundle EXCLUDE_FROM_ALL)
install_notices("${carried_packages}" "${notices}" COMPONENT bundle EXCLUDE_FROM_ALL)
install_common_licences("${notices}" COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The Salvo project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "physics artillery sandbox that shows what pooling costs and saves")
set(CPACK_PACKAGE_DESCRIPTION "Fire pooled Box2D shots at things that break, resize the pool while it
runs, and record frame timings. Includes the pool, the projectiles and the
recorder as a C++ library.")
set(CPACK_PACKAGE_FILE_NAME "salvo-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_STRIP_FILES ON)
# Whatever the builder's umask.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Section games is for programs in /usr/games. This one is a developer's tool too, and is in /usr/bin.
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-inter)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, libgl1-mesa-dri")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libbox2d-dev)
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_SOURCE_DIR}/contents.cmake")
set(CPACK_SALVO_BUILD "${PROJECT_BINARY_DIR}")
include(CPack)
