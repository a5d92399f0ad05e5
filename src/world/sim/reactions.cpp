#include "world/sim/reactions.hpp"

#include <algorithm>

#include "flight/grains/grain.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// Two shots react across a gap of this many radii, since a liquid's particles stand a little
/// apart.
constexpr float reacting_gap = 0.7F;

}  // namespace

void Reactions::match_kinds() {
  rules_.clear();
  for (const ReactionDef& def : scene_.reactions) match(def, false);
  for (const ReactionDef& def : scene_.shipped->reactions) match(def, true);
  searches_.reserve(rules_.size());
}

/// A shipped reaction needs a shipped kind or a hot one. So a scene that had tables of these names
/// before there were reactions means what it did.
void Reactions::match(const ReactionDef& def, bool is_shipped) {
  const auto is_the_same = [&](const ReactionDef& own) {
    return own.of == def.of && own.with == def.with;
  };
  if (is_shipped && std::ranges::any_of(scene_.reactions, is_the_same)) return;
  for (KindId of = 0; of < kinds_.size(); ++of) {
    if (kinds_[of].name != def.of) continue;
    const bool is_meant = !is_shipped || kinds_[of].shipped;
    if (!def.with && is_meant) rules_.push_back({&def, of, std::nullopt});
    for (KindId with = 0; def.with && with < kinds_.size(); ++with) {
      const ProjectileDef& other = kinds_[with];
      if (def.with == ReactionDef::any_heat ? other.heat > 0
                                            : other.name == def.with && (is_meant || other.shipped))
        rules_.push_back({&def, of, with});
    }
  }
}

bool Reactions::involves(KindId kind) const {
  return std::ranges::any_of(
      rules_, [&](const Rule& rule) { return rule.of == kind || rule.with == kind; });
}

void Reactions::prepare(std::span<const std::size_t> live, std::vector<KindId>& seekers) {
  searches_.clear();
  for (const Rule& rule : rules_) {
    const KindId rarer = rule.with && live[*rule.with] < live[rule.of] ? *rule.with : rule.of;
    if (live[rarer] == 0) continue;
    searches_.push_back({rarer, rule});
    if (std::ranges::count(seekers, rarer) == 0) seekers.push_back(rarer);
  }
}

void Reactions::run(NearbyShots& nearby, b2Vec2 up, float elapsed_s, Random& random) {
  changes_ = 0;
  for (const auto& [seeker, rule] : searches_) {
    const ReactionDef& def = *rule.def;
    for (NearbyShots::Entry& shot : nearby.all()) {
      if (shot.handle.kind != seeker || shot.is_spent) continue;
      if (changes_ >= max_changes) return;
      if (rule.with) {
        if (random.between(0, def.seconds) < elapsed_s) look_round(shot, rule, nearby, up);
      } else if (has_aged(shot.age_ticks, shot.handle.id, def) &&
                 (!def.needs_air || nearby.has_air(shot, up))) {
        change(shot, def.becomes);
      }
    }
  }
}

bool Reactions::has_aged(std::uint32_t age_ticks, std::uint32_t id, const ReactionDef& def) {
  return static_cast<float>(age_ticks) * tick_s >= (0.75F + 0.5F * scattered(id)) * def.seconds;
}

/// It reacts with the first that it finds.
void Reactions::look_round(NearbyShots::Entry& seeker, const Rule& rule, NearbyShots& nearby,
                           b2Vec2 up) {
  const bool is_subject = seeker.handle.kind == rule.of;
  const KindId sought = is_subject ? *rule.with : rule.of;
  const float radius_m = kinds_[sought].radius_m;
  const float touching_m =
      seeker.radius_m + radius_m + reacting_gap * std::min(seeker.radius_m, radius_m);
  NearbyShots::Entry* found =
      nearby.find(sought, seeker.position, touching_m, [&](NearbyShots::Entry& other) {
        return &other != &seeker &&
               (!rule.def->needs_air || nearby.has_air(is_subject ? seeker : other, up));
      });
  if (found == nullptr) return;
  change(is_subject ? seeker : *found, rule.def->becomes);
  if (rule.def->other_becomes) change(is_subject ? *found : seeker, *rule.def->other_becomes);
}

void Reactions::change(NearbyShots::Entry& shot, const std::string& product) {
  ++changes_;
  shot.is_spent = true;
  // A grain keeps its size, so that it fits where it is.
  const auto kind =
      kinds_.called(product, shot.is_grain ? std::optional(shot.radius_m) : std::nullopt, shots_);
  if (!kind) {
    shots_.end(shot.handle);
    return;
  }
  shots_.set_kind(shot.handle, *kind);
  if (product == substance::steam) add_if_few({Event::Type::steamed, shot.position}, events_);
}

}  // namespace salvo
