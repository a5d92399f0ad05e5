#include "game/editor/copying.hpp"

#include <algorithm>
#include <map>

#include "game/editor/stamps.hpp"

namespace salvo {
namespace {

using OptionalIndex = std::optional<std::size_t>;

/// Copies from one scene to another, which may number its materials, kinds and switches otherwise.
class Copier {
 public:
  Copier(const Scene& from, Scene& scene) : from_(from), scene_(scene) {}

  void copy_switch(std::size_t index) {
    SwitchDef def = from_.switches[index];
    def.name = unused_switch_name(scene_, def.kind);
    switches_[index] = scene_.switches.size();
    scene_.switches.push_back(def);
  }
  void copy_body(std::size_t index) {
    BodyDef body = from_.bodies[index];
    body.material =
        scene_.materials.find(from_.materials[body.material].name).value_or(no_material);
    if (body.group != 0)
      body.group = groups_.try_emplace(body.group, first_group_ + groups_.size()).first->second;
    bodies_[index] = scene_.bodies.size();
    scene_.bodies.push_back(body);
  }
  void copy_emitter(EmitterDef emitter) {
    emitter.projectile = kind_like(emitter.projectile);
    emitter.switched_by = switch_like(emitter.switched_by);
    const auto carrier = emitter.carrier ? bodies_.find(*emitter.carrier) : bodies_.end();
    emitter.carrier = carrier == bodies_.end() ? OptionalIndex() : carrier->second;
    if (!emitter.carrier) emitter.thrust_n = 0;
    scene_.emitters.push_back(emitter);
  }
  template <class OfAKind>
  void copy_into(std::vector<OfAKind>& list, OfAKind thing) {
    thing.projectile = kind_like(thing.projectile);
    list.push_back(thing);
  }
  /// If it holds a copied body, and no moving one that was left behind. The world stands in for a
  /// static one.
  void copy_joint_if_whole(JointDef joint) {
    for (OptionalIndex& body : joint.bodies) {
      if (!body) continue;
      const auto copy = bodies_.find(*body);
      if (copy == bodies_.end() && from_.bodies[*body].kind == BodyKind::dynamic) return;
      body = copy == bodies_.end() ? OptionalIndex() : copy->second;
    }
    if (!joint.bodies[0] && !joint.bodies[1]) return;
    joint.switched_by = switch_like(joint.switched_by);
    scene_.joints.push_back(joint);
  }

 private:
  KindId kind_like(KindId original) {
    ProjectileDef kind = from_.projectiles[original];
    if (kind.burst)
      kind.burst->projectile = kind_or(scene_, from_.projectiles[kind.burst->projectile]);
    return kind_or(scene_, kind);
  }
  [[nodiscard]] OptionalIndex switch_like(OptionalIndex original) const {
    if (!original) return std::nullopt;
    if (switches_.contains(*original)) return switches_.at(*original);
    const SwitchDef& wanted = from_.switches[*original];
    // Not by its name alone, since every scene has a "plate 1".
    const auto same = std::ranges::find_if(scene_.switches, [&](const SwitchDef& def) {
      return def.name == wanted.name && def.area.lowerBound == wanted.area.lowerBound;
    });
    return same == scene_.switches.end() ? OptionalIndex() : same - scene_.switches.begin();
  }

  const Scene& from_;
  Scene& scene_;
  std::uint32_t first_group_ = unused_group(scene_);
  std::map<std::uint32_t, std::uint32_t> groups_;
  std::map<std::size_t, std::size_t> bodies_;  ///< From the original's number to the copy's.
  std::map<std::size_t, std::size_t> switches_;
};

/// Gives where each of the elements has gone, if it is still there.
template <class Element>
std::vector<OptionalIndex> erase_selected(std::vector<Element>& list, Item::Type type,
                                          const Selection& selection) {
  std::vector<Element> kept;
  std::vector<OptionalIndex> places(list.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    if (selection.contains({type, i})) continue;
    places[i] = kept.size();
    kept.push_back(list[i]);
  }
  list = std::move(kept);
  return places;
}

void renumber(OptionalIndex& index, const std::vector<OptionalIndex>& places) {
  if (index) index = places[*index];
}

}  // namespace

Selection copy_items(const Scene& from, const Selection& selection, Scene& scene) {
  using enum Item::Type;
  const Scene before = scene;
  Copier copier(from, scene);
  for (const auto [type, index] : selection) {
    if (type == a_switch) copier.copy_switch(index);
  }
  for (const auto [type, index] : selection) {
    if (type == body) copier.copy_body(index);
    if (type == emitter) copier.copy_emitter(from.emitters[index]);
    if (type == shot) copier.copy_into(scene.placed_shots, from.placed_shots[index]);
    if (type == ground) scene.grounds.push_back(from.grounds[index]);
    if (type == fill) copier.copy_into(scene.fills, from.fills[index]);
  }
  for (const JointDef& def : from.joints) copier.copy_joint_if_whole(def);
  return items_added(before, scene);
}

void erase_items(Scene& scene, const Selection& selection) {
  using enum Item::Type;
  erase_selected(scene.joints, joint, selection);
  std::erase_if(scene.joints, [&](const JointDef& def) {
    return has_body(selection, def.bodies[0]) || has_body(selection, def.bodies[1]);
  });
  erase_selected(scene.fills, fill, selection);
  erase_selected(scene.grounds, ground, selection);
  erase_selected(scene.emitters, emitter, selection);
  std::erase_if(scene.emitters, [&](const EmitterDef& def) {
    return def.thrust_n > 0 && has_body(selection, def.carrier);
  });
  erase_selected(scene.placed_shots, shot, selection);
  const auto bodies = erase_selected(scene.bodies, body, selection);
  const auto switches = erase_selected(scene.switches, a_switch, selection);
  for (JointDef& def : scene.joints) {
    for (OptionalIndex& end : def.bodies) renumber(end, bodies);
    renumber(def.switched_by, switches);
  }
  for (EmitterDef& def : scene.emitters) {
    renumber(def.switched_by, switches);
    renumber(def.carrier, bodies);
  }
  if (scene.cannon) renumber(scene.cannon->carrier, bodies);
}

}  // namespace salvo
