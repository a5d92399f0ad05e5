#pragma once

#include <optional>
#include <vector>

#include "support/random.hpp"
#include "world/sim/earth.hpp"
#include "world/sim/kinds.hpp"

namespace salvo {

/// Earth that has been dug up. It flies as grains, and becomes earth again where it comes to rest.
/// What is not thrown has been packed into the walls of the hole, as a real blast packs it.
class Soil {
 public:
  /// Past these, the rest is packed.
  static constexpr std::size_t max_thrown_at_once = 400;
  static constexpr std::size_t max_live = 2000;

  /// Keeps the references.
  Soil(Kinds& kinds, const b2World& world, Earth& earth, Projectiles& shots, std::uint64_t seed)
      : kinds_(kinds), world_(world), earth_(earth), shots_(shots), random_(seed, 2) {}
  /// Takes its memory now, and not at the first crater.
  void expect_digging();

  using Launch = CallbackRef<b2Vec2(b2Vec2 place, Random& random)>;
  /// Throws about `share` of a cut's spoil, at the end of the tick.
  void throw_up(const Earth::Spoil& spoil, float share, Launch velocity_from);
  void tick(std::uint64_t tick);

  /// The earth that a grain stands for. One of the shipped size is one cell's.
  static double area_of_grain_m2(const ShotKind& kind);
  /// All that has been dug and not thrown, less what rounding has added as soil settled.
  [[nodiscard]] double packed_m2() const { return packed_m2_; }
  /// Of the grains that have left the bounds, or been erased or covered.
  [[nodiscard]] double lost_m2() const { return lost_m2_; }
  void add_state_to(Hasher& hasher) const { hasher.add(random_, thrown_.size()); }

 private:
  void fire_thrown();
  void settle(bool treads);
  /// False, with nothing changed, unless there is room for it on earth.
  bool lay_down(const Shot& grain);
  void lift_buried(b2Vec2 place);
  /// Whether a stray that could not be laid down, on earth or hanging in a liquid, has been
  /// there long enough to go.
  bool is_trodden_in(const Shot& grain);

  Kinds& kinds_;
  const b2World& world_;
  Earth& earth_;
  Projectiles& shots_;
  Random random_;
  std::optional<KindId> kind_;
  std::vector<ShotDef> thrown_;
  std::vector<Shot> resting_;
  std::vector<b2Vec2> laid_;  ///< In this round.
  bool may_settle_ = false;
  double packed_m2_ = 0;
  double lost_m2_ = 0;
};

}  // namespace salvo
