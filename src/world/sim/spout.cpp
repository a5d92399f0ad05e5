#include "world/sim/spout.hpp"

#include <algorithm>
#include <cmath>

#include "flight/box2d/world_access.hpp"
#include "world/scene/shipped.hpp"
#include "world/sim/props.hpp"

namespace salvo {
namespace {

/// Between the shots of a row, and between rows, in radii.
constexpr float spout_spacing = 2.3F;
/// From the middle of the disc to its edge. A larger one would pour thousands at a touch.
constexpr float most_spacings = 28;
constexpr std::uint64_t spout_stream = 1000;

/// The shipped grains are about three pixels in a window that shows 60 m. They stay as they are in
/// any stage that is near that, and are then the same kinds as the scene's.
float scale_for(const b2AABB& stage) {
  const float scale = std::max(stage.GetExtents().x, 1.5F * stage.GetExtents().y) / 29;
  return scale > 0.7F && scale < 1.4F ? 1 : std::clamp(scale, 0.25F, 8.0F);
}

}  // namespace

Spout::Spout(const Scene& scene, Kinds& kinds, const b2AABB& stage, const b2World& world,
             Projectiles& shots, std::uint64_t seed)
    : scene_(scene),
      kinds_(kinds),
      world_(world),
      shots_(shots),
      scale_(scale_for(stage)),
      random_(seed, spout_stream) {}

std::optional<KindId> Spout::kind_to_pour(std::string_view name) {
  const std::vector<ProjectileDef>& shipped = scene_.shipped->kinds;
  const auto def = std::ranges::find(shipped, name, &ProjectileDef::name);
  if (def == shipped.end()) return kind_called(scene_, name);
  return kinds_.shipped(name, scale_ * def->radius_m, shots_);
}

void Spout::pour(KindId kind, b2Vec2 centre, float radius_m) {
  if (kinds_[kind].gas) return puff(kind, centre, radius_m);
  const float grain_m = kinds_[kind].radius_m;
  const float spacing_m = spout_spacing * grain_m;
  const float spacings = std::min(radius_m / spacing_m, most_spacings);
  const b2Vec2 down = -up_in(world_);
  const float speed = spacing_m / (ticks_between_pours * tick_s);
  nearby_.gather(shots_, inflated({centre, centre}, radius_m + 1 + 4 * grain_m));
  const int last = static_cast<int>(spacings);
  for (int row = -last; row <= last; ++row) {
    for (int column = -last; column <= last; ++column) {
      if (static_cast<float>(row * row + column * column) > spacings * spacings) continue;
      const float across = static_cast<float>(column) + random_.between(-0.06F, 0.06F);
      const b2Vec2 place =
          centre + spacing_m * (across * down.Skew() +
                                (static_cast<float>(row) + random_.between(0, 0.1F)) * down);
      bool is_taken = false;
      nearby_.for_each_within(place, grain_m, [&](const NearbyShots::Entry&) { is_taken = true; });
      if (!is_taken) fire_unless_blocked({kind, place, random_.between(1, 1.15F) * speed * down});
    }
  }
}

void Spout::puff(KindId kind, b2Vec2 centre, float radius_m) {
  const int count = static_cast<int>(std::clamp(4 * radius_m * radius_m, 2.0F, 60.0F));
  // A gas rises, so one puff starts at the foot: a flame then lights whatever the brush touches.
  fire_unless_blocked({kind, centre - (radius_m - kinds_[kind].radius_m / 2) * up_in(world_)});
  for (int i = 1; i < count; ++i) {
    const b2Vec2 outward = b2Rot(random_.between(0, 2 * b2_pi)).GetXAxis();
    fire_unless_blocked(
        {kind, centre + radius_m * std::sqrt(random_.between(0, 1)) * outward, 0.5F * outward});
  }
}

void Spout::fire_unless_blocked(const ShotDef& shot) {
  if (!contains(scene_.bounds, shot.position) ||
      is_near_prop(world_, shot.position, kinds_[shot.kind].radius_m))
    return;
  if (shots_.count({shot.kind, Storage::grain}) + shots_.count({shot.kind, Storage::row}) <
      max_live) {
    shots_.fire(shot);
  } else {
    shots_.count_dropped(shot.kind, 1);
  }
}

}  // namespace salvo
