#pragma once

#include <optional>
#include <set>

#include "world/scene/scene.hpp"

namespace salvo {

/// One thing in a scene whose grids have been expanded.
struct Item {
  /// `frame` is the view that play opens with.
  enum class Type : std::uint8_t {
    body,
    emitter,
    shot,
    cannon,
    joint,
    fill,
    a_switch,
    ground,
    frame
  };

  Type type;
  std::size_t index;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the 0 that the compiler compares with
  auto operator<=>(const Item&) const = default;
};
using Selection = std::set<Item>;

bool exists(const Scene& scene, Item item);
b2AABB box_of(const Scene& scene, Item item);
/// Precondition: something is selected.
b2AABB box_of(const Scene& scene, const Selection& selection);

/// The topmost item at a point.
std::optional<Item> item_at(const Scene& scene, b2Vec2 point, float slack_m);
/// All that come within `reach_m` of a point, but never the frame.
Selection items_near(const Scene& scene, b2Vec2 point, float reach_m);
/// The items wholly inside a region, but never the frame.
Selection items_in(const Scene& scene, const b2AABB& region);
/// What `after` has at the ends of its lists that `before` has not.
Selection items_added(const Scene& before, const Scene& after);

/// Adds the bodies that are in a group with any that it has.
Selection with_groups(const Scene& scene, Selection selection);
/// Whether its bodies are one group.
bool is_a_group(const Scene& scene, const Selection& selection);
std::uint32_t unused_group(const Scene& scene);

inline bool has_body(const Selection& selection, std::optional<std::size_t> body) {
  return body && selection.contains({Item::Type::body, *body});
}

}  // namespace salvo
