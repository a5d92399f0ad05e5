#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "game/screens/world_screen.hpp"

namespace salvo {

/// Playing the duel of GameState::match. It gives the mouse and the keys to whoever at this screen
/// has the turn, keeps the match saved, and shows the winning shot again.
class DuelScreen : public WorldScreen {
 public:
  /// For a duel that has just been started, or opened at its latest shot.
  explicit DuelScreen(const GameState& game);

  bool handle(const Request& request, GameState& game) override;
  void update(double elapsed_s, GameState& game) override;

 private:
  enum class Show : std::uint8_t { match, slow_motion, result };

  [[nodiscard]] bool can_aim(const GameState& game) const override;
  [[nodiscard]] std::optional<Place> place() const override { return Place::duel; }
  [[nodiscard]] bool has_card(const GameState& game) const override;
  void on_tick(GameState& game) override;
  void draw_bottom_bars(const GameState& game, Ui& ui) const override;
  void draw_own_panels(const GameState& game, Ui& ui) const override;
  void draw_over_sky(const GameState& game, const Area& sky, Ui& ui) const override;

  void note_winning_blow(const Simulation& simulation);
  void apply(const Command& command, GameState& game);
  void perform_in_duel(WorldAction action, GameState& game);
  [[nodiscard]] bool has_unsaved_move(const GameState& game) const;
  void save(GameState& game);

  [[nodiscard]] bool can_show_winning_shot(const GameState& game) const;
  void show_winning_shot(GameState& game);
  void run_slow_motion(GameState& game);
  void show_result(GameState& game);

  Show show_ = Show::match;
  /// For the eye: before a shot that came in a link, and before the card that asks for a reply.
  double hold_s_;
  /// By player, the tick in which fire first hurt the tank in this turn.
  std::array<std::optional<std::uint64_t>, 2> caught_fire_at_;
  /// The tick that destroyed a tank or, since a fire takes seconds over it, that set it alight.
  std::optional<std::uint64_t> struck_at_;
  /// As last saved. The world itself has fewer while it shows the winning shot again.
  std::vector<Turn> turns_;
  std::size_t presses_saved_ = 0;
};

}  // namespace salvo
