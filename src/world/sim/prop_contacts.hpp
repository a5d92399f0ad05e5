#pragma once

#include <box2d/b2_world_callbacks.h>

#include "world/sim/refitter.hpp"

namespace salvo {

/// The world's contact listener. It gives contacts between props the rules that Projectiles gives
/// those of shots, and tells `Impacts` and `Machines` what Box2D does.
class PropContacts final : public b2ContactListener {
 public:
  /// Keeps the references.
  PropContacts(const b2World& world, const Props& props, const Assemblies& assemblies,
               Impacts& impacts, Machines& machines, const Refitter& refitter)
      : world_(world),
        props_(props),
        assemblies_(assemblies),
        impacts_(impacts),
        machines_(machines),
        refitter_(refitter) {}

  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  const b2World& world_;
  const Props& props_;
  const Assemblies& assemblies_;
  Impacts& impacts_;
  Machines& machines_;
  const Refitter& refitter_;
};

}  // namespace salvo
