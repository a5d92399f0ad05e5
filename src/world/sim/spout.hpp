#pragma once

#include <box2d/b2_world.h>

#include <array>
#include <cstdint>
#include <salvo/flight/projectiles.hpp>

#include "support/random.hpp"
#include "world/scene/scene.hpp"
#include "world/sim/hasher.hpp"
#include "world/sim/kinds.hpp"

namespace salvo {

enum class Poured : std::uint8_t { sand, water };

/// Pours the shipped sand and water. Each becomes a kind when it is first poured, and until then
/// changes nothing in a world.
class Spout {
 public:
  /// Of each of the two at once. Further shots are dropped.
  static constexpr std::size_t max_live = 50'000;

  /// Keeps the references. The grains are sized to suit `stage`.
  Spout(const Scene& scene, Kinds& kinds, const b2AABB& stage, const b2World& world,
        Projectiles& shots, std::uint64_t seed);

  /// However soon it is closed, the next tick pours a row.
  void open(Poured what, b2Vec2 position);
  void move(b2Vec2 position);
  void close() { is_open_ = false; }
  void tick();

  [[nodiscard]] bool is_open() const { return is_open_; }
  void add_state_to(Hasher& hasher) const;

 private:
  KindId add_kind(Poured what);
  void pour_row();

  const Scene& scene_;
  Kinds& kinds_;
  const b2World& world_;
  Projectiles& shots_;
  float radius_m_;
  Random random_;
  std::array<std::optional<KindId>, 2> added_{};  ///< By Poured.
  KindId kind_ = 0;
  b2Vec2 position_{0, 0};
  bool is_open_ = false;
  bool owes_row_ = false;
  int ticks_until_row_ = 0;
};

}  // namespace salvo
