// What the game asks of JavaScript; imports.js has the bodies. Text is UTF-8, and what is returned
// is the caller's to free.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <string>

extern "C" {
bool salvo_has_page();
void salvo_start_frames();
void salvo_download(const char* name, const char* bytes, std::size_t count);
void salvo_open_in_new_tab(const char* html);
void salvo_pick_file();
void salvo_copy_text(const char* text);
void salvo_copy_link_to(const char* scene_text);
void salvo_set_fullscreen(bool fullscreen);
bool salvo_is_stored(const char* path);
/// Null if the player cancels.
char* salvo_ask_for_text(const char* so_far);
char* salvo_address();
char* salvo_pasted_text();
bool salvo_is_handheld();
bool salvo_touch_was_cancelled();
/// Null if there is none.
char* salvo_take_event(int* type);
double salvo_clock_step_ms();
char* salvo_host_name();
bool salvo_try_to_lock(int descriptor, const char* path);
void salvo_unlock(int descriptor);
}

namespace salvo::platform {

struct FreeText {
  void operator()(char* text) const { std::free(text); }
};
using ReturnedText = std::unique_ptr<char, FreeText>;

}  // namespace salvo::platform
