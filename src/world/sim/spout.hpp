#pragma once

#include <box2d/b2_world.h>

#include <cstdint>
#include <salvo/flight/projectiles.hpp>

#include "support/random.hpp"
#include "world/scene/scene.hpp"
#include "world/sim/hasher.hpp"

namespace salvo {

enum class Poured : std::uint8_t { sand, water };

/// Pours the sandbox's sand and water. Their kinds are added when it is first opened, so until then
/// it changes nothing in a world.
class Spout {
 public:
  /// Of each of the two at once. Further shots are dropped.
  static constexpr std::size_t max_live = 50'000;

  /// Keeps the references. The grains are sized to suit `stage`.
  Spout(const Scene& scene, const b2AABB& stage, const b2World& world, Projectiles& shots,
        std::uint64_t seed);

  /// However soon it is closed, the next tick pours a row.
  void open(Poured what, b2Vec2 position);
  void move(b2Vec2 position);
  void close() { is_open_ = false; }
  void tick();

  [[nodiscard]] bool is_open() const { return is_open_; }
  /// The scene that it was given, with the poured kinds once it has been opened.
  [[nodiscard]] const Scene& scene() const { return with_poured_ ? *with_poured_ : scene_; }
  void add_state_to(Hasher& hasher) const;

 private:
  void add_poured_kinds();
  void pour_row();

  const Scene& scene_;
  const b2World& world_;
  Projectiles& shots_;
  float radius_m_;
  Random random_;
  SharedScene with_poured_;
  KindId kind_ = 0;
  b2Vec2 position_{0, 0};
  bool is_open_ = false;
  bool owes_row_ = false;
  int ticks_until_row_ = 0;
};

}  // namespace salvo
