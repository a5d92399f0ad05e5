#pragma once

#include <box2d/b2_body.h>

#include <cstdint>
#include <vector>

namespace salvo {

struct Impulse {
  b2Vec2 linear{0, 0};
  float angular = 0;  ///< About the centre of mass.

  static Impulse at(b2Vec2 arm, b2Vec2 linear) { return {linear, b2Cross(arm, linear)}; }
  Impulse& operator+=(const Impulse& other) {
    linear += other.linear;
    angular += other.angular;
    return *this;
  }
};

/// A Box2D body's motion, which the solver takes through its substeps along with the grains.
struct BodyCopy {
  b2Body* body = nullptr;  ///< Null for the one that stands for all static bodies.
  float inverse_mass = 0;
  float inverse_inertia = 0;
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  b2Vec2 travel{0, 0};  ///< Of its centre since the step began.
  float angle_rad = 0;
  b2Rot rotation{0};
  Impulse from_grains{};  ///< In each substep, by their lasting contacts.
  Impulse from_links{};   ///< Likewise, by its own contacts and joints.
  Impulse owed{};         ///< All that the grains have given it in this step.
  std::uint32_t island = 0;

  [[nodiscard]] b2Vec2 velocity_at(b2Vec2 arm) const { return velocity + b2Cross(spin_rad_s, arm); }
  /// The speed that a unit impulse along `direction` at `arm` gives that point.
  [[nodiscard]] float response(b2Vec2 arm, b2Vec2 direction) const {
    const float lever_m = b2Cross(arm, direction);
    return inverse_mass + inverse_inertia * lever_m * lever_m;
  }
  void apply(const Impulse& impulse) {
    velocity += inverse_mass * impulse.linear;
    spin_rad_s += inverse_inertia * impulse.angular;
  }
};

/// The moving bodies that grains may touch in a step.
///
/// A heavy body can rest on light grains only if the two trade impulses many times a step. So that
/// is done on copies, and Box2D is then handed the sum as a force. It stays in charge of the
/// bodies.
class BodyCopies {
 public:
  using Index = std::uint32_t;
  static constexpr Index ground = 0;

  BodyCopies();
  void clear();
  /// Makes the copy if there is none yet, which may move the others.
  Index index_of(b2Body& body);
  [[nodiscard]] Index size() const { return static_cast<Index>(copies_.size()); }
  [[nodiscard]] BodyCopy& operator[](Index index) { return copies_[index]; }
  [[nodiscard]] const BodyCopy& operator[](Index index) const { return copies_[index]; }

  /// Applies gravity, and gives the last substep's lasting impulses again.
  void begin_substep(b2Vec2 gravity, float substep_s);
  void end_substep(float substep_s);
  /// A sleeping body is woken only if its island has been set moving.
  void hand_over(float step_s);

 private:
  [[nodiscard]] Index& place_of(const b2Body& body);

  std::vector<BodyCopy> copies_;
  std::vector<Index> places_;  ///< A hash table by address, with `ground` in the empty places.
  std::vector<bool> island_moves_;
};

}  // namespace salvo
