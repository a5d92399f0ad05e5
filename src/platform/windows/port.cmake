target_compile_definitions(salvo_platform PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)

# See utf8_paths.cpp.
set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
target_compile_definitions(salvo_platform PRIVATE SALVO_WIDENING="${widening}")
target_link_options(salvo_platform INTERFACE -Wl,--wrap=${widening})

add_executable(salvo_console "${CMAKE_CURRENT_LIST_DIR}/console/launcher.cpp")
set_target_properties(salvo_console PROPERTIES OUTPUT_NAME salvo SUFFIX .com)
