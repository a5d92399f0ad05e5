#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "flight/coupling/bath.hpp"

namespace salvo {

/// Makes the force of calm liquid on a body up to that of Archimedes, ρ g A for a submerged area A.
///
/// Particles alone fall short of it. They cannot get under a crate that stands on the floor, and so
/// press it down; and they hold up a pebble, being as large as it is. So the level is read from the
/// pressure round the body, and the difference is added:
///
/// - A body that is *bathed*, with no part open to the air below that level, and that lies against
///   something, gets the whole difference, in force and in torque.
/// - One that is bathed and free gets only what helps it the way that it should go. Waves and
///   currents are then the particles' own work.
/// - Any other, such as a hull or a dam, is lifted by the liquid that seeps under a flat underside
///   that is wet at both ends.
class Buoyancy {
 public:
  void reserve(std::size_t contacts);
  void clear();
  /// For each contact with a moving shape, once it is attached.
  void note(const ShapeContact& contact) {
    bathers_.push_back({&contact, 0, 0, static_cast<std::uint32_t>(bathers_.size())});
  }
  /// Once all are noted, and the copies are joined.
  void survey(const GrainStep& step, BodyCopies& bodies);
  /// One substep, after the contacts'.
  void solve(const GrainStep& step, BodyCopies& bodies);

 private:
  /// What is added for one body, or for several that are welded together.
  struct Lift {
    enum class Sort : std::uint8_t { covered, free, seeping };

    Sort sort;
    std::uint32_t whole;
    std::span<const Bather> bathers;
    Impulse ideal;  ///< In each substep, as are the rest.
    /// Against its speed and its spin, since a body that does not feel the particles needs drag of
    /// its own.
    float drag_kg = 0, spin_drag_kg_m2 = 0;
    float sense = 0;  ///< Of a free one: 1 if it should rise, and -1 if it should sink.
    float most = 0;
    float most_on_particle = 0;
    Impulse given{};
  };

  void describe(const GrainStep& step, BodyCopies& bodies);
  void survey_island(const GrainStep& step, const BodyCopies& bodies,
                     std::span<const Bather> bathers, std::span<const Member> members);
  void add_bathed(const GrainStep& step, const BodyCopies& bodies, const Bath& island_bath,
                  std::span<const Bather> bathers, std::span<const Member> parts, bool is_covered,
                  bool is_beside_cover);
  void add_seeping(const GrainStep& step, const BodyCopies& bodies, std::span<const Bather> bathers,
                   std::span<const Member> parts);
  /// What the lift should now be.
  [[nodiscard]] Impulse wanted(const GrainStep& step, const BodyCopies& bodies,
                               const Lift& lift) const;

  std::vector<Bather> bathers_;
  std::vector<Member> members_;   ///< In order of island and whole.
  std::vector<bool> is_covered_;  ///< By copy.
  std::vector<Lift> lifts_;
  b2Vec2 up_{0, 0};
  float gravity_m_s2_ = 0;
};

}  // namespace salvo
