#include "world/scene/reaction_loops.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "support/text.hpp"
#include "world/scene/shipped.hpp"

namespace salvo {
namespace {

/// From the name of a kind, to those of the kinds that it can become or give off.
using Products = std::map<std::string_view, std::set<std::string_view>>;

/// The kinds that a reaction uses up, each with what it becomes.
std::vector<std::pair<std::string_view, std::string_view>> changes_in(const ReactionDef& reaction) {
  std::vector<std::pair<std::string_view, std::string_view>> changes;
  if (reaction.with && reaction.other_becomes && reaction.other_becomes != reaction.with)
    changes.emplace_back(*reaction.with, *reaction.other_becomes);
  // One that changes nothing would go on for ever.
  if (reaction.becomes != reaction.of || changes.empty())
    changes.emplace_back(reaction.of, reaction.becomes);
  return changes;
}

Products products_of(std::span<const ReactionDef* const> reactions, const Scene& scene) {
  Products products;
  for (const ReactionDef* reaction : reactions) {
    for (const auto& [from, to] : changes_in(*reaction)) products[from].insert(to);
  }
  for (const auto* kinds : {&scene.projectiles, &scene.shipped->kinds}) {
    for (const ProjectileDef& kind : *kinds) {
      if (kind.flames_per_second > 0) products[kind.name].insert(substance::fire);
      if (kind.burst) products[kind.name].insert((*kinds)[kind.burst->projectile].name);
    }
  }
  return products;
}

/// All that a kind leads to, each with a way there.
std::map<std::string_view, std::string> ways_from(std::string_view start, Products& products) {
  std::map<std::string_view, std::string> ways;
  std::vector<std::pair<std::string_view, std::string>> open{{start, printable(start)}};
  while (!open.empty()) {
    const auto [name, way] = open.back();
    open.pop_back();
    for (const std::string_view product : products[name]) {
      const std::string further = fmt::format("{} → {}", way, printable(product));
      if (ways.emplace(product, further).second) open.emplace_back(product, further);
    }
  }
  return ways;
}

/// The kinds that a loop could keep supplied, and the first such loop.
struct Supply {
  Supply(std::span<const ReactionDef* const> reactions, const Scene& scene) {
    Products products = products_of(reactions, scene);
    for (const ReactionDef* reaction : reactions) {
      for (const auto& [from, to] : changes_in(*reaction)) {
        if (kinds.contains(from)) continue;
        const auto ways = ways_from(from, products);
        if (!ways.contains(from)) continue;
        if (!loop) loop = ways.at(from);
        for (const auto& [kind, way] : ways) kinds.insert(kind);
      }
    }
  }

  std::set<std::string_view> kinds;
  std::optional<std::string> loop;
};

}  // namespace

std::optional<std::string> loop_closed_by(const ReactionDef& reaction, const Scene& scene) {
  std::vector<const ReactionDef*> reactions{&reaction};
  for (const ReactionDef& own : std::span(scene.reactions.data(), &reaction))
    reactions.push_back(&own);
  for (const ReactionDef& shipped : scene.shipped->reactions) reactions.push_back(&shipped);
  // One that uses up something which no loop supplies must stop, and so cannot be part of a loop.
  const Supply supply(reactions, scene);
  std::erase_if(reactions, [&](const ReactionDef* one) {
    return std::ranges::any_of(
        changes_in(*one), [&](const auto& change) { return !supply.kinds.contains(change.first); });
  });
  return Supply(reactions, scene).loop;
}

}  // namespace salvo
