#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace salvo::platform {

/// Something that the page has to tell the game.
struct PageEvent {
  /// In the order of PageEvent in emscripten/page/game_link.js.
  enum class Type : std::uint8_t {
    file,          ///< `text` is the path of a file that was picked or dropped.
    linked_scene,  ///< `text` is the scene that a link held.
    notice,
    error,
    left_fullscreen,
    storage,  ///< `text` says why files are not being kept, or is empty once they are again.
    link,     ///< `text` is the address of a duel, or of an attempt at a level.
  };

  Type type;
  std::string text;
};

/// The web page round the game. The game's files are the browser's to keep, out of reach of other
/// programs, so they come and go through the page. What takes time ends in a PageEvent.
class Page {
 public:
  Page() = default;
  Page(const Page&) = delete;
  Page& operator=(const Page&) = delete;
  virtual ~Page() = default;

  virtual void download(const std::string& name, std::string_view bytes) = 0;
  virtual void open_in_new_tab(const std::string& html) = 0;
  virtual void pick_file() = 0;
  virtual void copy_text(const std::string& text) = 0;
  virtual void copy_link_to(const std::string& scene_text) = 0;
  virtual void set_fullscreen(bool fullscreen) = 0;
  /// Has the player type, on the screen's keyboard if need be, and waits. Nothing if they cancel.
  [[nodiscard]] virtual std::optional<std::string> ask_for_text(const std::string& so_far) = 0;
  /// Whether the file, as it is now, would be there after a reload. Asking hurries that on.
  [[nodiscard]] virtual bool is_stored(const std::filesystem::path& path) = 0;
  /// Its own, with no fragment.
  [[nodiscard]] virtual std::string address() const = 0;
  /// A page sees the clipboard only as the player pastes. This is what it last saw.
  [[nodiscard]] virtual std::string pasted_text() const = 0;
  /// Whether the touch that ended last was taken away by the system, and not lifted.
  [[nodiscard]] virtual bool touch_was_cancelled() const = 0;
  /// Whether it is on a phone or a tablet, whose browser ends a tab that takes much memory.
  [[nodiscard]] virtual bool is_handheld() const = 0;
  [[nodiscard]] virtual std::optional<PageEvent> take_event() = 0;
  /// Browsers make their clocks coarse on purpose. This is the least time that it can show.
  [[nodiscard]] virtual double clock_step_ms() const = 0;

  /// Called inside the handler of each click and key. Safari opens a picker or takes a copy only
  /// there, so the game cannot leave the input for its next frame.
  std::function<void()> on_gesture;
  /// Says where the panels and buttons are, as JSON, since a canvas hides that from the page.
  std::function<std::string()> describe_layout;
};

/// Null outside a browser. It is set before the game starts, by the port or by a test.
inline Page* page = nullptr;

/// Zero outside a browser, where the clock is as fine as anything that is timed.
inline double clock_step_ms() {
  return page != nullptr ? page->clock_step_ms() : 0;
}

}  // namespace salvo::platform
