# The static site: the page, and the program that it loads.
install(DIRECTORY "${PROJECT_SOURCE_DIR}/src/platform/emscripten/page/" DESTINATION . PATTERN *.d.ts EXCLUDE)
install(FILES "$<TARGET_FILE:salvo>" "$<TARGET_FILE_DIR:salvo>/salvo.wasm" salvo.svg DESTINATION .)

install(FILES copyright DESTINATION . RENAME copyright.txt)
install_notices("${port_packages};libfast-float-dev" third_party)
install_common_licences(third_party)
install(FILES "${EMSCRIPTEN_ROOT_PATH}/LICENSE" OPTIONAL DESTINATION third_party RENAME emscripten.txt)
install(FILES "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT" DESTINATION third_party RENAME musl.txt)
install(FILES "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT" DESTINATION third_party RENAME libcxx.txt)
