#pragma once

#include <box2d/b2_world.h>

#include <salvo/flight/projectiles.hpp>

#include "world/sim/command.hpp"
#include "world/sim/destruction.hpp"
#include "world/sim/hand.hpp"
#include "world/sim/paintbrush.hpp"
#include "world/sim/props.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

/// Carries out the commands that change a running world directly: grabbing, dropping, painting and
/// blasting things, and setting gravity, wind and the emitters' rate. Values past a limit are
/// clamped.
class Sandbox {
 public:
  /// Keeps the references.
  Sandbox(const Scene& scene, Settings& settings, b2World& world, Props& props, Projectiles& shots,
          Destruction& destruction, Paintbrush& paintbrush)
      : scene_(scene),
        settings_(settings),
        world_(world),
        props_(props),
        shots_(shots),
        destruction_(destruction),
        paintbrush_(paintbrush) {}

  void apply(const SandboxCommand& command);

  [[nodiscard]] const Hand& hand() const { return hand_; }

 private:
  void use_hand(HandAction action, b2Vec2 point);
  void drop(const char* made_of, const Shape& shape, b2Vec2 point);
  void wake_everything();

  const Scene& scene_;
  Settings& settings_;
  b2World& world_;
  Props& props_;
  Projectiles& shots_;
  Destruction& destruction_;
  Paintbrush& paintbrush_;
  Hand hand_;
};

}  // namespace salvo
