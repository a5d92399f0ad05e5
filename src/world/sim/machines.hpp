#pragma once

#include <box2d/b2_contact.h>

#include <cstdint>
#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "world/sim/impacts.hpp"
#include "world/sim/island_builder.hpp"
#include "world/sim/tick_budget.hpp"

namespace salvo {

/// Solves again, directly, the part of a step that Box2D's iterations cannot: every machine, every
/// light body that a heavy one is crushing, and what they touch.
///
/// Box2D steps the whole world first, with joints of its own. That finds the contacts and the
/// shots' hits, and moves everything else. These bodies are then taken back to the start of the
/// step, and given the places and velocities that `mechanics` finds.
class Machines {
 public:
  /// Keeps the references.
  Machines(b2World& world, const Props& props, Joints& joints, Projectiles& shots, Impacts& impacts,
           TickBudget& budget);

  /// Just before Box2D's step, and just after it.
  void before_step(const Kinds& kinds);
  void after_step();
  /// Call it before changing a body's fixtures.
  void forget(b2Body& body);
  /// From Box2D's PostSolve.
  void note_solved(b2Contact& contact);

 private:
  struct Remembered {
    IslandBuilder::Fixtures fixtures;
    mechanics::ContactMemory memory;
  };

  [[nodiscard]] bool is_being_crushed(b2Body& light);
  void solve_round(b2Body& seed);
  void recall_contacts();
  [[nodiscard]] float bounce_threshold(const IslandBuilder::Fixtures& fixtures,
                                       float gain_m_s) const;
  /// Lets the bodies that strayed look further. False if none did.
  bool widen_search();
  void hand_back();
  void note_contacts();
  void note_blow(const IslandBuilder::Fixtures& fixtures, const mechanics::ShapePair& pair);
  void settle();

  /// Does nothing if any loose body that leans on the island is still moving.
  void put_to_sleep();

  b2World& world_;
  const Props& props_;
  Joints& joints_;
  Projectiles& shots_;
  Impacts& impacts_;
  TickBudget& budget_;
  StepStarts starts_;
  IslandBuilder builder_{world_, starts_, joints_};
  mechanics::Island island_;
  mechanics::Island wider_;
  mechanics::IslandSolver solver_;
  std::vector<b2Body*> outweighed_;  ///< By something that they met in this step.
  std::vector<b2Body*> sleepers_;
  /// The contacts of the last step, sorted by address only so that they can be found.
  std::vector<Remembered> remembered_;
  std::vector<Remembered> to_remember_;
  bool is_needed_ = false;  ///< Whether any two moving bodies can meet.
};

}  // namespace salvo
