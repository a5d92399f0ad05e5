#include "world/scene/reaction_loops.hpp"

#include <fmt/core.h>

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

void add_products(const ReactionDef& reaction, Products& products) {
  products[reaction.of].insert(reaction.becomes);
  if (reaction.with && reaction.other_becomes)
    products[*reaction.with].insert(*reaction.other_becomes);
}

std::optional<std::string> way_back_to(std::string_view start, Products& products) {
  std::set<std::string_view> seen;
  std::vector<std::pair<std::string_view, std::string>> open{{start, printable(start)}};
  while (!open.empty()) {
    const auto [name, way] = open.back();
    open.pop_back();
    for (const std::string_view product : products[name]) {
      std::string further = fmt::format("{} → {}", way, printable(product));
      if (product == start) return further;
      if (seen.insert(product).second) open.emplace_back(product, further);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> loop_closed_by(const ReactionDef& reaction, const Scene& scene) {
  Products products;
  for (const ReactionDef& shipped : scene.shipped->reactions) add_products(shipped, products);
  for (const ReactionDef& own : std::span(scene.reactions.data(), &reaction + 1))
    add_products(own, products);
  for (const auto* kinds : {&scene.projectiles, &scene.shipped->kinds}) {
    for (const ProjectileDef& kind : *kinds) {
      if (kind.flames_per_second > 0) products[kind.name].insert(substance::fire);
      if (kind.burst) products[kind.name].insert((*kinds)[kind.burst->projectile].name);
    }
  }
  auto loop = way_back_to(reaction.of, products);
  return loop || !reaction.other_becomes ? loop : way_back_to(reaction.with.value(), products);
}

}  // namespace salvo
