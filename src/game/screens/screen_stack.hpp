#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "game/screens/screen.hpp"

namespace salvo {

/// The screens that are open. Requests go to them from the front, and they draw from the back.
class ScreenStack {
 public:
  /// In place of any other on its layer.
  template <class Kind, class... Args>
  void open(Args&&... args) {
    auto screen = std::make_unique<Kind>(std::forward<Args>(args)...);
    const Layer layer = screen->layer();
    close(layer);
    layers_.at(static_cast<std::size_t>(layer)) = std::move(screen);
    has_news_ = true;
  }
  /// Leaves one that is open already as it is.
  template <class Kind>
  void set_open(bool wanted) {
    const Screen* found = find<Kind>();
    if (wanted && found == nullptr) open<Kind>();
    if (!wanted && found != nullptr) close(found->layer());
  }
  template <class Kind>
  void toggle() {
    set_open<Kind>(find<Kind>() == nullptr);
  }
  /// The screen lives until destroy_closed(), so it may close itself.
  void close(Layer layer);
  /// Takes away the world's screen, its result card and the editor, to wait as they are for
  /// bring_back(). Precondition: none are waiting.
  void set_aside();
  /// In place of all that are open.
  void bring_back();
  /// Whether a screen has opened or closed since the last call.
  bool take_news() { return std::exchange(has_news_, false) || !closed_.empty(); }
  /// Precondition: no screen's function is running.
  void destroy_closed() { closed_.clear(); }

  /// False if no screen took it.
  bool handle(const Request& request, GameState& game);
  void update(double elapsed_s, GameState& game);
  void on_new_scene(GameState& game);

  void draw_world(const GameState& game, WorldView& view) const;
  void draw_ui(const GameState& game, Ui& ui) const;

  /// Null unless one is open.
  template <class Kind>
  [[nodiscard]] const Kind* find() const {
    for (const auto& screen : layers_) {
      if (const auto* found = dynamic_cast<const Kind*>(screen.get())) return found;
    }
    return nullptr;
  }
  /// Whether a screen in front hides the panels of this layer.
  [[nodiscard]] bool hides(Layer layer) const;
  [[nodiscard]] bool has(Layer layer) const {
    return layers_.at(static_cast<std::size_t>(layer)) != nullptr;
  }
  [[nodiscard]] bool uses_pointer() const;
  [[nodiscard]] bool needs_processor() const;

 private:
  std::array<std::unique_ptr<Screen>, static_cast<std::size_t>(Layer::prompt) + 1> layers_;
  std::vector<std::unique_ptr<Screen>> aside_;
  std::vector<std::unique_ptr<Screen>> closed_;
  bool has_news_ = false;
};

}  // namespace salvo
