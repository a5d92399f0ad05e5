#pragma once

#include <optional>
#include <utility>

#include "game/screens/world_screen.hpp"
#include "game/state/lesson.hpp"
#include "game/ui/sandbox_panel.hpp"

namespace salvo {

/// Playing: the cannon, the sandbox, the lesson, and the way to other scenes and to the editor.
class PlayScreen : public WorldScreen {
 public:
  PlayScreen() = default;
  explicit PlayScreen(Lesson lesson) : lesson_(std::move(lesson)) {}

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;
  void on_new_scene(GameState& game) override;
  [[nodiscard]] bool uses_pointer() const override { return palette_.tool.has_value(); }
  [[nodiscard]] bool has_sandbox_open() const { return sandbox_open_; }
  /// Null unless it is under way.
  [[nodiscard]] const Lesson* lesson() const { return lesson_ ? &*lesson_ : nullptr; }

 private:
  void on_tick(GameState& game) override;
  [[nodiscard]] std::optional<Place> place() const override {
    return sandbox_open_ ? std::optional(Place::sandbox) : std::nullopt;
  }
  void draw_bottom_bars(const GameState& game, Ui& ui) const override;
  void draw_own_panels(const GameState& game, Ui& ui) const override;
  void draw_over_sky(const GameState& game, const Area& sky, Ui& ui) const override;

  using WorldScreen::perform;
  void perform(PlayAction action, GameState& game);
  void perform(LessonAction action, GameState& game);
  void apply(const Command& command, GameState& game) const;
  void press_hand(b2Vec2 point, GameState& game) const;
  void list_substances(const Scene& scene);
  void use_hand(const Pointer& pointer, GameState& game) const;

  bool sandbox_open_ = false;
  Palette palette_;
  std::optional<Lesson> lesson_;
};

}  // namespace salvo
