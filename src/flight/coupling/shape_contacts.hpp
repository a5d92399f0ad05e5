#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/coupling/shape_contact.hpp"

namespace salvo {

/// The contacts between the grains of one chunk and shapes, with each grain's side by side.
class ShapeContacts {
 public:
  void reserve(std::size_t contacts);
  void clear();
  /// Call it in order of index. `held_shots` may be null.
  void find_for(const GrainStep& step, GrainIndex index, const ObstacleSet* held_shots);
  [[nodiscard]] std::span<const ShapeContact> all() const { return contacts_; }
  /// A grain's contacts, if any is with a thin shape.
  [[nodiscard]] std::span<const ShapeContact> screens_of(const GrainStep& step,
                                                         GrainIndex index) const;

  /// Once grains and bodies have moved: keeps each grain out of its shapes, and measures again.
  void follow(const GrainStep& step, const BodyCopies& bodies);
  void add_density(const GrainStep& step);
  void solve_static(const GrainStep& step, std::vector<Hit>& hits);
  void remember(const GrainStep& step) const;

  /// Bodies are shared between chunks, so these must be solved on one thread.
  template <class Visit>
  void for_each_moving(const Visit& visit) {
    for (const std::uint32_t index : moving_) visit(contacts_[index]);
  }

 private:
  /// Calls `visit(std::span<ShapeContact>)` for each grain that has any.
  template <class Visit>
  void for_each_grain(const Visit& visit);

  std::vector<ShapeContact> contacts_;
  std::vector<std::uint32_t> moving_;
};

}  // namespace salvo
