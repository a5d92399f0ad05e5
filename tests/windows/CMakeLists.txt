# The tests that run inside a Windows program. tests/windows/run builds this target.
set(google /usr/src/googletest)
add_executable(salvo_windows_tests EXCLUDE_FROM_ALL saves_test.cpp ../hardening/compatibility_test.cpp
               ../lab/session/timeline_test.cpp ../platform/file_test.cpp ../support/sine_test.cpp ../support/text_test.cpp)
add_library(google_test STATIC EXCLUDE_FROM_ALL ${google}/googletest/src/gtest-all.cc
            ${google}/googlemock/src/gmock-all.cc ${google}/googletest/src/gtest_main.cc)
target_include_directories(google_test SYSTEM PUBLIC ${google}/googletest/include ${google}/googlemock/include
                           PRIVATE ${google}/googletest ${google}/googlemock)
target_compile_options(google_test PUBLIC -O0 -Wa,-mbig-obj PRIVATE -w)
target_include_directories(salvo_windows_tests PRIVATE ..)
target_compile_definitions(salvo_windows_tests PRIVATE SALVO_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(salvo_windows_tests PRIVATE google_test salvo::editor salvo::profile salvo::report
                      salvo::session salvo::state salvo_allocation_hooks)
