#pragma once

#include <span>
#include <vector>

#include "shape_contact.hpp"

namespace salvo {

/// Where a grain would go in the coming step if nothing touched it, with a margin for being
/// jostled.
inline Sweep path_of(const Grain& grain, const GrainKind& kind, const FreeFlight& flight) {
  Sweep path{grain.position(), grain.position(), kind.shape_range_m};
  b2Vec2 velocity = grain.velocity;
  flight.advance(path.to, velocity);
  return path;
}

/// The contacts between the grains of one chunk and shapes, with each grain's side by side.
class ShapeContacts {
 public:
  void reserve(std::size_t contacts);
  /// `held_shots` may be null.
  void find(const GrainStep& step, GrainIndex first, GrainIndex end, const Obstacles* held_shots);

  /// Once grains and bodies have moved: keeps each grain out of its shapes, and measures again.
  void follow(const GrainStep& step, const BodyCopies& bodies);
  void add_packing(const GrainStep& step);
  void solve_static(const GrainStep& step, std::vector<Hit>& hits);
  void remember(const GrainStep& step) const;

  /// Bodies are shared between chunks, so these must be solved on one thread.
  template <class Visit>
  void for_each_moving(const Visit& visit) {
    for (const std::uint32_t index : moving_) visit(contacts_[index]);
  }

 private:
  void find_for(const GrainStep& step, GrainIndex index, const Obstacles* held_shots);
  /// Calls `visit(std::span<ShapeContact>)` for each grain that has any.
  template <class Visit>
  void for_each_grain(const Visit& visit);

  std::vector<ShapeContact> contacts_;
  std::vector<std::uint32_t> moving_;
};

}  // namespace salvo
