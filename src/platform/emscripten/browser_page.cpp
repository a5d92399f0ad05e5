#include "platform/emscripten/imports.hpp"
#include "platform/page.hpp"

namespace salvo::platform {
namespace {

class BrowserPage : public Page {
 public:
  void download(const std::string& name, std::string_view bytes) override {
    salvo_download(name.c_str(), bytes.data(), bytes.size());
  }
  void open_in_new_tab(const std::string& html) override { salvo_open_in_new_tab(html.c_str()); }
  void pick_file() override { salvo_pick_file(); }
  void copy_text(const std::string& text) override { salvo_copy_text(text.c_str()); }
  void copy_link_to(const std::string& scene_text) override {
    salvo_copy_link_to(scene_text.c_str());
  }
  void set_fullscreen(bool fullscreen) override { salvo_set_fullscreen(fullscreen); }
  std::optional<std::string> ask_for_text(const std::string& so_far) override {
    const ReturnedText text(salvo_ask_for_text(so_far.c_str()));
    return text ? std::optional<std::string>(text.get()) : std::nullopt;
  }
  bool is_stored(const std::filesystem::path& path) override {
    return salvo_is_stored(path.lexically_normal().c_str());
  }
  [[nodiscard]] std::string address() const override { return ReturnedText(salvo_address()).get(); }
  [[nodiscard]] std::string pasted_text() const override {
    return ReturnedText(salvo_pasted_text()).get();
  }
  [[nodiscard]] bool is_handheld() const override { return salvo_is_handheld(); }
  [[nodiscard]] bool touch_was_cancelled() const override { return salvo_touch_was_cancelled(); }

  std::optional<PageEvent> take_event() override {
    int type = 0;
    const ReturnedText text(salvo_take_event(&type));
    if (!text) return std::nullopt;
    return PageEvent{static_cast<PageEvent::Type>(type), text.get()};
  }
  [[nodiscard]] double clock_step_ms() const override { return salvo_clock_step_ms(); }
};

}  // namespace

/// The page calls this before main().
extern "C" void salvo_connect_page() {
  static BrowserPage the_page;
  page = &the_page;
}

/// Good until the next call.
extern "C" const char* salvo_layout() {
  static std::string layout;
  layout = page->describe_layout ? page->describe_layout() : "null";
  return layout.c_str();
}

extern "C" void salvo_gesture() {
  if (page->on_gesture) page->on_gesture();
}

}  // namespace salvo::platform
