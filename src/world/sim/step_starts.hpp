#pragma once

#include <box2d/b2_body.h>

#include <cstdint>
#include <salvo/pool/body_pool.hpp>
#include <vector>

#include "flight/box2d/body_access.hpp"
#include "world/sim/links.hpp"

namespace salvo {

/// A dynamic prop or a shot's body as a step began, and what solving it again needs to remember.
struct StepStart {
  Pose pose;
  b2Vec2 velocity{0, 0};
  float spin_rad_s = 0;
  AppliedForce applied = {};
  bool met_moving_body = false;  ///< Box2D solved such a contact of it in this step.
  /// It has been solved again in an earlier step, and nothing has moved it since. Only then do
  /// `exact`, `still_ticks` and `is_pinched` hold.
  bool continues = false;
  bool is_solved = false;  ///< Again, in this step. `pose` is then where it ended.
  bool is_pinched = false;
  bool is_marked = false;  ///< During a search.
  int still_ticks = 0;
  mechanics::Index member = mechanics::ground;  ///< In the island that is being built, if any.
  float stray_m = 0;  ///< How far it may end from where its velocity would take it.
  mechanics::Placement exact = {};

  [[nodiscard]] mechanics::Placement placement(const b2Body& body) const {
    return continues ? exact : placement_of(body, pose);
  }
};

class StepStarts {
 public:
  /// Keeps the references.
  StepStarts(const Props& props, BodyPool& shots);

  /// Call it just before Box2D's step, when all forces have been applied.
  void save();
  /// For a prop whose centre of mass has moved.
  void forget(std::size_t prop) {
    if (prop < of_props_.size()) of_props_[prop].continues = of_props_[prop].is_solved = false;
  }

  [[nodiscard]] const StepStart& of_prop(std::size_t number) const { return of_props_[number]; }
  /// Null for a static body, and for debris.
  [[nodiscard]] StepStart* find(b2Body& body) {
    if (body.GetType() != b2_dynamicBody) return nullptr;
    if (const auto prop = Props::number_of(body)) return &of_props_[*prop];
    const Handle loan = shots_.loan_of(body);
    return loan ? &of_shots_[loan.slot] : nullptr;
  }

 private:
  const Props& props_;
  BodyPool& shots_;
  std::vector<StepStart> of_props_;
  std::vector<StepStart> of_shots_;  ///< By pool slot.
};

}  // namespace salvo
