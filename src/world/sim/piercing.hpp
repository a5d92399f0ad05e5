#pragma once

#include <box2d/b2_world.h>

#include <salvo/flight/shot.hpp>
#include <span>
#include <utility>
#include <vector>

namespace salvo {

struct Puncture {
  b2Body* body;
  b2Vec2 point;
};

/// Finds the pierceable props that shots pass through, once for each passage.
class Piercing {
 public:
  explicit Piercing(const b2World& world);

  /// Call once a tick, before the others.
  void begin_tick();
  /// What the barrel pokes through, and so its shot has passed before it starts.
  std::span<const Puncture> along_barrel(b2Vec2 pivot, b2Vec2 muzzle);
  /// What any part of a shot has entered in its last step. The span lasts until the next call.
  std::span<const Puncture> along_step(const Shot& shot, float radius_m, bool has_ended);

 private:
  using Passage = std::pair<std::uint32_t, const b2Body*>;  ///< A shot's id, and what it is in.

  void cast_centre(b2Vec2 from, b2Vec2 to);
  [[nodiscard]] bool was_passing(const Shot& shot, const b2Body* body) const;

  const b2World& world_;
  std::vector<Puncture> punctures_;
  std::vector<Passage> passages_;
  std::vector<Passage> earlier_passages_;  ///< Of the tick before, sorted.
  std::vector<const b2Body*> round_barrel_;
};

}  // namespace salvo
