#pragma once

#include <optional>
#include <vector>

#include "support/random.hpp"
#include "world/sim/events.hpp"
#include "world/sim/kinds.hpp"
#include "world/sim/nearby_shots.hpp"

namespace salvo {

/// Carries out the `[[reaction]]` tables between the kinds that are in play.
class Reactions {
 public:
  /// In one round. The rest have their chance in the next.
  static constexpr std::size_t max_changes = 500;

  /// Keeps the references.
  Reactions(const Scene& scene, Kinds& kinds, Projectiles& shots, Events& events)
      : scene_(scene), kinds_(kinds), shots_(shots), events_(events) {}

  /// Call it first, and whenever a kind has been added.
  void match_kinds();
  [[nodiscard]] bool involves(KindId kind) const;
  /// Chooses the rules that can apply, from the number of live shots of each kind that it involves.
  /// Each pair is looked for from its rarer side, and those kinds are then added to `seekers`.
  void prepare(std::span<const std::size_t> live, std::vector<KindId>& seekers);
  /// Precondition: `nearby` has the seekers' shots, and all that touch them.
  void run(NearbyShots& nearby, b2Vec2 up, float elapsed_s, Random& random);

  /// Whether a shot is old enough for a reaction that only takes time. Each takes from three to
  /// five quarters of the mean.
  static bool has_aged(std::uint32_t age_ticks, std::uint32_t id, const ReactionDef& def);

 private:
  struct Rule {
    const ReactionDef* def;
    KindId of;
    std::optional<KindId> with;
  };
  struct Search {
    KindId seeker;
    Rule rule;
  };

  void match(const ReactionDef& def, bool is_shipped);
  void look_round(NearbyShots::Entry& seeker, const Rule& rule, NearbyShots& nearby, b2Vec2 up);
  void change(NearbyShots::Entry& shot, const std::string& product);

  const Scene& scene_;
  Kinds& kinds_;
  Projectiles& shots_;
  Events& events_;
  std::vector<Rule> rules_;
  std::vector<Search> searches_;
  std::size_t changes_ = 0;
};

}  // namespace salvo
