#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "platform/page.hpp"

namespace salvo::test {

/// While it lives the game is in a page, which notes what it is asked.
struct FakePage : platform::Page {
  FakePage() { platform::page = this; }
  FakePage(const FakePage&) = delete;
  FakePage& operator=(const FakePage&) = delete;
  ~FakePage() override { platform::page = nullptr; }

  void download(const std::string& name, std::string_view bytes) override {
    downloads.emplace_back(name, bytes);
  }
  void open_in_new_tab(const std::string& /*html*/) override {}
  void pick_file() override {}
  void copy_text(const std::string& text) override { clipboard = text; }
  void copy_link_to(const std::string& scene_text) override { linked = scene_text; }
  void set_fullscreen(bool /*fullscreen*/) override {}
  std::optional<std::string> ask_for_text(const std::string& /*so_far*/) override { return typed; }
  bool is_stored(const std::filesystem::path& /*path*/) override { return stores; }
  [[nodiscard]] std::string address() const override { return "https://example.org/salvo/"; }
  [[nodiscard]] std::string pasted_text() const override { return clipboard; }
  [[nodiscard]] bool is_handheld() const override { return is_a_phone; }
  [[nodiscard]] bool touch_was_cancelled() const override { return cancels_touches; }
  [[nodiscard]] double clock_step_ms() const override { return 1; }

  std::optional<platform::PageEvent> take_event() override {
    if (events.empty()) return std::nullopt;
    platform::PageEvent first = std::move(events.front());
    events.pop_front();
    return first;
  }

  std::deque<platform::PageEvent> events;
  std::vector<std::pair<std::string, std::string>> downloads;
  std::optional<std::string> typed;
  std::string linked;
  std::string clipboard;
  bool is_a_phone = false;
  bool stores = true;
  bool cancels_touches = false;
};

}  // namespace salvo::test
