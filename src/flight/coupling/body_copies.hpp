#pragma once

#include <box2d/b2_body.h>

#include <cstdint>
#include <vector>

namespace salvo {

struct Impulse {
  b2Vec2 linear{0, 0};
  float angular = 0;  ///< About the centre of mass.

  static Impulse at(b2Vec2 arm, b2Vec2 linear) { return {linear, b2Cross(arm, linear)}; }
  Impulse operator*(float factor) const { return {factor * linear, factor * angular}; }
  Impulse& operator+=(const Impulse& other) {
    linear += other.linear;
    angular += other.angular;
    return *this;
  }
};

/// How something rigid moves: one body, or several that are welded together.
struct RigidMotion {
  float inverse_mass = 0;
  float inverse_inertia = 0;
  b2Vec2 velocity{0, 0};  ///< Of its centre of mass.
  float spin_rad_s = 0;
};

/// A Box2D body's motion, which the solver takes through its substeps along with the grains.
struct BodyCopy {
  b2Body* body = nullptr;  ///< Null for the one that stands for all static bodies.
  RigidMotion own{};
  /// Set for all by BodyCopies::join(). It is `own`, or that of a copy that this is welded to.
  RigidMotion* whole = nullptr;
  b2Vec2 offset{0, 0};  ///< Of its centre, from the whole's.
  b2Vec2 travel{0, 0};  ///< Of its centre since the step began.
  float angle_rad = 0;
  b2Rot rotation{0};
  Impulse from_grains{};  ///< In each substep, by their lasting contacts.
  Impulse from_links{};   ///< Likewise, by its own contacts and joints.
  Impulse owed{};         ///< All that the grains have given it in this step.
  std::uint32_t island = 0;
  std::uint32_t welded_to = 0;  ///< A lower number, or its own.
  bool is_lulled = false;       ///< It sleeps through more than others do. See lull_if_trembling().

  [[nodiscard]] bool is_dynamic() const {
    return body != nullptr && body->GetType() == b2_dynamicBody;
  }
  [[nodiscard]] b2Vec2 velocity_at(b2Vec2 arm) const {
    return whole->velocity + b2Cross(whole->spin_rad_s, offset + arm);
  }
  /// How fast it gives way to `impulse`, times the size of that.
  [[nodiscard]] float speed_along(const Impulse& impulse) const {
    return b2Dot(velocity_at({0, 0}), impulse.linear) + whole->spin_rad_s * impulse.angular;
  }
  /// What applying `impulse` would add to speed_along() it.
  [[nodiscard]] float response(const Impulse& impulse) const {
    const float angular = impulse.angular + b2Cross(offset, impulse.linear);
    return whole->inverse_mass * impulse.linear.LengthSquared() +
           whole->inverse_inertia * angular * angular;
  }
  /// The speed that a unit impulse along `direction` at `arm` gives that point.
  [[nodiscard]] float response(b2Vec2 arm, b2Vec2 direction) const {
    return response(Impulse::at(arm, direction));
  }
  void apply(const Impulse& impulse) const {
    whole->velocity += whole->inverse_mass * impulse.linear;
    whole->spin_rad_s +=
        whole->inverse_inertia * (impulse.angular + b2Cross(offset, impulse.linear));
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

  /// Either may be `ground`. A light part that was only linked to the rest would give way to the
  /// grains.
  void weld(Index a, Index b);
  /// The one copy that stands for all that this is welded to.
  [[nodiscard]] Index root_of(Index index);
  /// Once all copies and welds are there, and before any is pushed.
  void join();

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
