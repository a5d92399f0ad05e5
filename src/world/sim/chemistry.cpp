#include "world/sim/chemistry.hpp"

#include <algorithm>

#include "flight/box2d/world_access.hpp"
#include "world/scene/shipped.hpp"
#include "world/sim/blast.hpp"
#include "world/sim/filters.hpp"

namespace salvo {
namespace {

constexpr float round_s = Chemistry::ticks_per_round * tick_s;
/// A hot shot that strikes a body warms it as much as lying against it for this long would.
constexpr float striking_s = 0.3F;
/// A slower flame licks past what can burn. A faster one splashes on it.
constexpr float licking_m_s = 7;

}  // namespace

void Chemistry::tick(std::uint64_t tick) {
  if (kinds_matched_ != kinds_.size()) match_kinds();
  if (involved_.empty() && fires_.fuels().empty()) return;
  warm_what_was_hit();
  if (tick % ticks_per_round == 0) run_round();
}

void Chemistry::match_kinds() {
  kinds_matched_ = kinds_.size();
  reactions_.match_kinds();
  involved_.clear();
  for (KindId kind = 0; kind < kinds_.size(); ++kind) {
    const ProjectileDef& def = kinds_[kind];
    if (def.heat > 0 || def.gas || def.flames_per_second > 0 || reactions_.involves(kind))
      involved_.push_back(kind);
  }
  live_.resize(kinds_.size());
  seekers_.reserve(involved_.size());
}

void Chemistry::warm_what_was_hit() {
  for (const Hit& hit : shots_.hits()) {
    const ProjectileDef& kind = kinds_[hit.shot.kind];
    if (kind.heat == 0 || hit.target == nullptr) continue;
    if (const auto prop = Props::number_of(*hit.target->GetBody()))
      fires_.warm(*prop, hit.point, kind.radius_m, striking_s * kind.heat);
  }
}

/// A gas passes through every body but the ground, so that it pushes and wakes none. This ends it
/// where it should have been stopped.
void Chemistry::stop_gases() {
  stopped_.clear();
  for (const KindId kind : involved_) {
    if (!kinds_[kind].gas || live_[kind] == 0) continue;
    shots_.for_each({.kind = kind}, [&](const Shot& puff) {
      const bool licks = puff.velocity.Length() < licking_m_s;
      // It was faster before drag slowed it.
      const float flown_s = std::min(round_s, static_cast<float>(puff.age_ticks) * tick_s);
      const float travelled_s = flown_s * (1.05F + kinds_[kind].drag * flown_s);
      const auto hit =
          first_prop_along(world_, puff.position - travelled_s * puff.velocity, puff.position,
                           [&](b2Fixture& fixture) {
                             return fixture.GetFilterData().categoryBits != category::terrain &&
                                    !(licks && props_.find(*fixture.GetBody())->material->burns);
                           });
      if (!hit) return;
      stopped_.push_back(puff.handle());
      if (kinds_[kind].heat > 0)
        fires_.warm(*Props::number_of(*hit->body), hit->point, kinds_[kind].radius_m,
                    striking_s * kinds_[kind].heat);
    });
  }
  for (const ShotHandle puff : stopped_) shots_.end(puff);
}

void Chemistry::run_round() {
  for (const KindId kind : involved_) {
    live_[kind] = 0;
    for (const Storage storage : {Storage::body, Storage::row, Storage::grain})
      live_[kind] += shots_.count({kind, storage});
  }
  stop_gases();
  fires_.forget_broken();

  seekers_.clear();
  for (const KindId kind : involved_) {
    if (live_[kind] > 0 && (kinds_[kind].heat > 0 || kinds_[kind].flames_per_second > 0))
      seekers_.push_back(kind);
  }
  const std::size_t hot_kinds = seekers_.size();
  reactions_.prepare(live_, seekers_);
  std::optional<b2AABB> hot_region;
  std::optional<b2AABB> region = fires_.active_region();
  for (std::size_t i = 0; i < seekers_.size(); ++i) {
    std::optional<b2AABB> box;
    shots_.for_each({.kind = seekers_[i]}, [&](const Shot& shot) {
      include(box, {shot.position, shot.position});
    });
    if (!box) continue;
    const b2AABB reach = inflated(*box, 1 + 4 * kinds_[seekers_[i]].radius_m);
    include(region, reach);
    if (i < hot_kinds) include(hot_region, reach);
  }
  if (!region) return;

  const b2Vec2 up = up_in(world_);
  nearby_.gather(shots_, *region, involved_);
  scorch_ground();
  give_off_flames(up);
  fires_.burn(nearby_, hot_region, round_s, random_,
              {[&](b2Vec2 place) {
                 puffs_.push_back({place, true});
               },
               [&](b2Vec2 place) {
                 puffs_.push_back({place, false});
               }});
  reactions_.run(nearby_, up, round_s, random_);
  fire_puffs(up);
}

void Chemistry::scorch_ground() {
  constexpr std::size_t most_looked_at = 48;
  const auto shots = nearby_.all();
  if (earth_.landscape().earth.tiles().empty() || shots.empty()) return;
  for (std::size_t i = 0; i < std::min(most_looked_at, shots.size() / 4 + 1); ++i) {
    const NearbyShots::Entry& shot = shots[random_.bits() % shots.size()];
    if (kinds_[shot.handle.kind].heat > 0)
      earth_.scorch(stencil_of(earth::Capsule{{shot.position, shot.position},
                                              std::min(shot.radius_m, 1.0F) + 2 * earth::cell_m}));
  }
  earth_.finish_layers();
}

void Chemistry::give_off_flames(b2Vec2 up) {
  for (NearbyShots::Entry& shot : nearby_.all()) {
    const float chance = kinds_[shot.handle.kind].flames_per_second * round_s;
    if (chance > 0 && random_.between(0, 1) < chance && nearby_.has_air(shot, up))
      puffs_.push_back({shot.position + (shot.radius_m + 0.2F) * up, true});
  }
}

void Chemistry::fire_puffs(b2Vec2 up) {
  const auto is_ground = [](b2Body& body) {
    return body.GetFixtureList()->GetFilterData().categoryBits == category::terrain;
  };
  for (const auto [place, is_flame] : puffs_) {
    if (!is_flame) add_if_few({Event::Type::steamed, place}, events_);
    const auto kind =
        kinds_.shipped(is_flame ? substance::fire : substance::steam, std::nullopt, shots_);
    if (!kind || shots_.count({*kind, Storage::row}) >= max_given_off) continue;
    const float aside = random_.between(-1.2F, 1.2F);
    // One from the underside of something that lies on the ground starts just clear of that.
    const b2Vec2 start = place + (is_near_prop(world_, place, 0.25F, is_ground) ? 0.26F : 0) * up;
    if (!is_near_prop(world_, start, 0.05F, is_ground))
      shots_.fire({*kind, start, aside * up.Skew() + random_.between(0, 1.5F) * up});
  }
  puffs_.clear();
}

void Chemistry::add_state_to(Hasher& hasher) const {
  hasher.add(random_);
  fires_.add_state_to(hasher);
}

}  // namespace salvo
