#pragma once

#include <array>
#include <cstddef>
#include <memory_resource>
#include <optional>
#include <salvo/flight/surroundings.hpp>
#include <vector>

#include "flight/grains/grain_lookup.hpp"
#include "flight/live/piercing.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// Where a shot would go, without firing it. Sand and liquid are in its way, but no other shot
/// is: those that have bodies are the ones of `pool`. One of these follows one shot.
class Prediction {
 public:
  Prediction(const ShotContext& context, const BodyPool& pool, const GrainLookup& grains,
             const ShotDef& def, Through through);

  /// How far along a straight line, 0 to 1, it is stopped, if it may pass through `pierce_count`
  /// bodies in all. It remembers those.
  [[nodiscard]] std::optional<float> cast(b2Vec2 from, b2Vec2 to, std::uint32_t pierce_count);
  /// See Projectiles::predict().
  bool follow(std::vector<b2Vec2>& path);

 private:
  struct Crossing {
    float fraction;
    const b2Body* body;
  };

  [[nodiscard]] std::optional<float> first_grain(const Sweep& sweep) const;

  const ShotContext& context_;
  const BodyPool& pool_;
  const GrainLookup& grains_;
  ShotDef def_;
  Through through_;
  ShotFilter filter_;
  std::uint16_t pierced_categories_;
  /// So that aiming in every frame allocates nothing, and leaves nothing behind in the world.
  std::array<std::byte, 4096> scratch_;
  std::pmr::monotonic_buffer_resource memory_{scratch_.data(), scratch_.size()};
  std::pmr::vector<Crossing> crossings_{&memory_};
  PiercedBodies pierced_{&memory_};  ///< By address.
};

}  // namespace salvo
