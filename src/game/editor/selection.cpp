#include "game/editor/selection.hpp"

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "world/scene/segment.hpp"

namespace salvo {
namespace {

using Type = Item::Type;
constexpr float marker_m = 0.3F;

/// By Item::Type.
std::array<std::size_t, 8> item_counts(const Scene& scene) {
  return {scene.bodies.size(),    scene.emitters.size(), scene.placed_shots.size(),
          scene.cannon ? 1U : 0U, scene.joints.size(),   scene.fills.size(),
          scene.switches.size(),  scene.grounds.size()};
}

/// From the bottom up.
template <class Visit>
void for_each_item(const Scene& scene, const Visit& visit) {
  const auto counts = item_counts(scene);
  for (std::size_t type = 0; type < counts.size(); ++type) {
    for (std::size_t index = 0; index < counts.at(type); ++index)
      visit(Item{static_cast<Type>(type), index});
  }
}

bool is_on_outline(const b2AABB& box, b2Vec2 point, float slack_m) {
  return contains(inflated(box, slack_m), point) && !contains(inflated(box, -slack_m), point);
}

bool is_at(const Scene& scene, Item item, b2Vec2 point, float slack_m) {
  if (item.type == Type::body) return scene.bodies[item.index].is_at(point, slack_m);
  if (item.type == Type::ground) return false;  // It is under all else.
  if (item.type == Type::fill) {
    const FillDef& fill = scene.fills[item.index];
    return fill.points.empty() && is_on_outline(fill.area, point, slack_m);
  }
  if (item.type != Type::joint) return contains(inflated(box_of(scene, item), slack_m), point);
  const auto& [from, to] = scene.joints[item.index].anchors;
  return std::min(b2Distance(point, from), b2Distance(point, to)) <= marker_m + slack_m ||
         Segment{from, to}.distance_to(point) <= slack_m;
}

}  // namespace

bool exists(const Scene& scene, Item item) {
  return item.type == Type::frame ||
         item.index < item_counts(scene).at(static_cast<std::size_t>(item.type));
}

b2AABB box_of(const Scene& scene, Item item) {
  const auto around = [](b2Vec2 a, b2Vec2 b, float margin_m) {
    return inflated(box_between(a, b), margin_m);
  };
  switch (item.type) {
    case Type::body: return scene.bodies[item.index].box_of(0);
    case Type::emitter: return inflated(scene.emitters[item.index].area, marker_m);
    case Type::shot: {
      const PlacedShot& shot = scene.placed_shots[item.index];
      return around(shot.position, shot.position, scene.projectiles[shot.projectile].radius_m);
    }
    case Type::cannon: return around(scene.cannon->position, scene.cannon->position, 1);
    case Type::fill: return scene.fills[item.index].area;
    case Type::ground: return scene.grounds[item.index].area;
    case Type::a_switch: {
      const SwitchDef& def = scene.switches[item.index];
      return inflated(def.area, def.kind == SwitchKind::timer ? 2 * marker_m : 0);
    }
    case Type::frame: return opening_view(scene);
    case Type::joint: break;
  }
  return around(scene.joints[item.index].anchors[0], scene.joints[item.index].anchors[1], marker_m);
}

b2AABB box_of(const Scene& scene, const Selection& selection) {
  b2AABB whole = box_of(scene, *selection.begin());
  for (const Item item : selection) whole.Combine(box_of(scene, item));
  return whole;
}

std::optional<Item> item_at(const Scene& scene, b2Vec2 point, float slack_m) {
  std::optional<Item> topmost;
  const auto is_only_ground = [&] {
    return !topmost || (topmost->type == Type::fill && !is_at(scene, *topmost, point, slack_m)) ||
           (topmost->type == Type::body && scene.is_ground(scene.bodies[topmost->index]));
  };
  const auto is_on_fixed_earth = [&] {
    return topmost->type == Type::body && scene.is_fixed_earth(scene.bodies[topmost->index]);
  };
  for_each_item(scene, [&](Item item) {
    // The inside of a fill gives way to what is in it, so that that can be reached.
    const bool is_in_fill = item.type == Type::fill && scene.fills[item.index].covers(point, 0);
    if ((is_in_fill && (!topmost || is_on_fixed_earth())) || is_at(scene, item, point, slack_m))
      topmost = item;
  });
  if (is_only_ground() && is_on_outline(opening_view(scene), point, 1.5F * slack_m))
    return Item{Type::frame, 0};
  const bool is_on_nothing_else = !topmost || is_on_fixed_earth();
  for (std::size_t index = scene.grounds.size(); is_on_nothing_else && index-- > 0;) {
    if (scene.grounds[index].covers(point, 0)) return Item{Type::ground, index};
  }
  return topmost;
}

Selection items_near(const Scene& scene, b2Vec2 point, float reach_m) {
  Selection near;
  for_each_item(scene, [&](Item item) {
    const Region* region = item.type == Type::fill ? &scene.fills[item.index] : nullptr;
    if (item.type == Type::ground) region = &scene.grounds[item.index];
    if (region != nullptr ? region->covers(point, reach_m / 2) : is_at(scene, item, point, reach_m))
      near.insert(near.end(), item);
  });
  return near;
}

Selection items_in(const Scene& scene, const b2AABB& region) {
  Selection inside;
  for_each_item(scene, [&](Item item) {
    if (region.Contains(box_of(scene, item))) inside.insert(inside.end(), item);
  });
  return inside;
}

Selection items_added(const Scene& before, const Scene& after) {
  const auto had = item_counts(before);
  Selection added;
  for_each_item(after, [&](Item item) {
    if (item.index >= had.at(static_cast<std::size_t>(item.type))) added.insert(added.end(), item);
  });
  return added;
}

Selection with_groups(const Scene& scene, Selection selection) {
  std::set<std::uint32_t> groups;
  for (const Item item : selection) {
    if (item.type == Type::body) groups.insert(scene.bodies[item.index].group);
  }
  groups.erase(0);
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    if (groups.contains(scene.bodies[i].group)) selection.insert({Type::body, i});
  }
  return selection;
}

bool is_a_group(const Scene& scene, const Selection& selection) {
  if (selection.empty() || selection.begin()->type != Type::body) return false;
  const std::uint32_t group = scene.bodies[selection.begin()->index].group;
  return group != 0 && std::all_of(selection.begin(), selection.end(), [&](Item item) {
           return item.type != Type::body || scene.bodies[item.index].group == group;
         });
}

std::uint32_t unused_group(const Scene& scene) {
  std::uint32_t highest = 0;
  for (const BodyDef& body : scene.bodies) highest = std::max(highest, body.group);
  return highest + 1;
}

}  // namespace salvo
