#pragma once

#include <span>
#include <vector>

#include "flight/coupling/body_links.hpp"
#include "flight/grains/grain_rules.hpp"
#include "flight/pairs/working_set.hpp"

namespace salvo {

struct MovingBodies {
  BodyCopies& copies;
  BodyLinks& links;
};

/// A grain and a shape that it may touch in this step.
class ShapeContact {
 public:
  /// `is_shot` says that the shape is a held shot's.
  ShapeContact(const GrainStep& step, GrainIndex grain, const ObstaclePart& part, bool is_shot);

  /// `all` are the grain's contacts.
  void plan_run_off(const GrainStep& step, std::span<const ShapeContact> all);
  /// For a moving shape, before the substeps.
  void attach(const GrainStep& step, BodyCopies& bodies);

  /// Moves the grain back if the last substep took it into the shape, and says whether it did.
  bool hold_back(const GrainStep& step, const BodyCopies& bodies) const;
  /// Finds the distance and normal for the next substep.
  void measure(const GrainStep& step, const BodyCopies& bodies);
  /// The usual case of those two at once: false, with nothing done, if it may need holding back.
  bool follow_if_clear(const GrainStep& step, const BodyCopies& bodies);
  /// Finds what it would add to a liquid's density if it were the only shape.
  void measure_wall(const GrainStep& step) { wall_ = wall(step); }
  /// Among `all` the grain's contacts, once measured, shapes that face alike are one wall.
  void add_density(const GrainStep& step, std::span<const ShapeContact> all);
  /// One substep. `moving` is null for a static shape, which several threads may then solve at
  /// once.
  void solve(const GrainStep& step, const MovingBodies* moving, std::vector<Hit>& hits);
  void remember(const GrainStep& step) const {
    step.end_shape_contact(grain_, tag(), push_, has_touched_);
  }

  [[nodiscard]] GrainIndex grain() const { return grain_; }
  [[nodiscard]] const ObstaclePart& part() const { return *part_; }
  [[nodiscard]] BodyCopies::Index body() const { return body_; }
  /// Whether a particle of liquid is so near a thin shape that it could feel those behind that.
  [[nodiscard]] bool is_screening(const GrainKind& kind) const {
    return kind.is_liquid && !part_->outline.is_one_sided() && is_thin_for(*part_, kind) &&
           2 * distance_m() + part_->outline.width_m() < 2.3F * liquid_reach * kind.radius_m;
  }
  /// Whether another shape holds a particle of liquid against this one, as the step begins.
  [[nodiscard]] bool is_pinched() const { return is_pinched_; }
  [[nodiscard]] bool is_shot() const { return is_shot_; }
  /// What the grain gives a dynamic body in each substep, but for an impact.
  [[nodiscard]] Impulse lasting_impulse(const GrainStep& step) const {
    return Impulse::at(arm_, -step.kind_of(grain_).mass_kg * push_);
  }
  /// All that the grain has given the shape along the normal, in this step.
  [[nodiscard]] float impulse() const { return impulse_; }
  [[nodiscard]] bool has_touched() const { return has_touched_; }
  /// As last measured. The position is the grain's, in the frame of the shape's body.
  [[nodiscard]] b2Vec2 local_position() const { return local_; }
  [[nodiscard]] b2Vec2 normal() const { return normal_; }
  [[nodiscard]] float distance_m() const { return nearest_.distance_m; }

 private:
  /// The two at the point of contact, along one normal.
  struct Meeting;
  struct Wall {
    float density;
    b2Vec2 fall_per_m;
  };

  [[nodiscard]] Wall wall(const GrainStep& step) const;
  /// How much of its wall still counts, beside one that gives more density.
  [[nodiscard]] float share_beside(const ShapeContact& nearer, float radius_m) const;
  [[nodiscard]] float share_among(std::span<const ShapeContact> all, float radius_m) const;
  [[nodiscard]] WarmStartCache::Tag tag() const { return shape_tag(part_->number, is_shot_); }
  [[nodiscard]] float pressure_impulse(const GrainStep& step, const Meeting& meeting) const;
  /// At which the two would part without this contact.
  [[nodiscard]] float free_speed(const Meeting& meeting) const;
  /// From the body's centre to where the grain touches it.
  [[nodiscard]] b2Vec2 arm_to(const GrainStep& step, const BodyCopy& body, b2Vec2 normal) const;
  [[nodiscard]] b2Rot rotation(const BodyCopies& bodies) const;
  [[nodiscard]] b2Vec2 local_position_now(const GrainStep& step, const BodyCopies& bodies) const;
  [[nodiscard]] Meeting meeting(const GrainStep& step, const BodyCopy* body, b2Vec2 normal) const;
  [[nodiscard]] bool only_grazes(const GrainStep& step, const BodyCopy* body,
                                 b2Vec2 velocity) const;
  /// How much of a closing speed would come back in an elastic bounce.
  [[nodiscard]] float rebound_speed(const GrainStep& step, float speed, b2Vec2 normal) const;
  void measure_at(b2Vec2 local, const BodyCopies& bodies);
  void strike(const GrainStep& step, const MovingBodies* moving, b2Vec2 velocity,
              std::vector<Hit>& hits);
  void press(const GrainStep& step, BodyCopy* body, const Meeting& meeting, float gap_m,
             float by_pressure);
  void give_once(const GrainStep& step, BodyCopy* body, b2Vec2 arm, b2Vec2 change) const;
  void report(const GrainStep& step, b2Vec2 later, b2Vec2 normal, float push,
              std::vector<Hit>& hits) const;

  const ObstaclePart* part_;
  GrainIndex grain_;
  BodyCopies::Index body_ = BodyCopies::ground;
  ContactLaw law_;
  b2Vec2 anchor_;        ///< The grain's, from the body's centre as the step began.
  b2Vec2 local_centre_;  ///< The body's.
  b2Vec2 local_;
  Outline::Nearest nearest_;
  b2Vec2 normal_;
  Wall wall_{0, {0, 0}};
  b2Vec2 push_;              ///< What the contact adds to the grain's velocity in each substep.
  b2Vec2 arm_{0, 0};         ///< Where on a moving body that acts.
  b2Vec2 fall_per_m_{0, 0};  ///< Of the density that it gives a liquid.
  float run_off_ = 0;        ///< The share of its push that it also gives along the surface.
  float impulse_ = 0;
  bool is_shot_;
  bool has_touched_ = false;
  bool is_pinched_ = false;
};

/// Whether a thin shape, among one grain's contacts, lies between it and another as the step
/// begins.
bool is_screened(const GrainStep& step, std::span<const ShapeContact> screens, GrainIndex self,
                 GrainIndex other);

/// Where a grain would go in the coming step if nothing touched it, with a margin for being
/// jostled.
inline Sweep path_of(const GrainState& grain, const GrainKind& kind, const FreeFlight& flight) {
  Sweep path{grain.position(), grain.position(), kind.shape_range_m};
  b2Vec2 velocity = grain.velocity;
  flight.advance(path.to, velocity);
  return path;
}

}  // namespace salvo
