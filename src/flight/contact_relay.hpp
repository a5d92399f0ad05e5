#pragma once

#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <functional>

#include "relay.hpp"

namespace salvo {

/// Listens in on a world's contacts, and passes every call on to the world's own listener.
class ContactRelay final : public Relay<b2ContactListener> {
 public:
  using IsShot = std::function<bool(const b2Fixture&)>;
  using Notice = std::function<void(b2Contact&)>;

  /// `on_begin` is for a solid contact that begins. `on_disabled` is for one that the other
  /// listener has turned off for this step, as a one-way platform does. `prepare`, if there is one,
  /// may change a solid contact before the other listener hears that it begins. Fixtures that
  /// `is_shot` is true of are let out of the front of one-sided edges that they cross from behind.
  ContactRelay(b2World& world, Notice on_begin, Notice on_disabled, Notice prepare = {},
               IsShot is_shot = {});
  ~ContactRelay() override { detach(); }

  void attach();
  /// Several relays in one world may detach in any order.
  void detach();

  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  b2World& world_;
  Notice on_begin_;
  Notice on_disabled_;
  Notice prepare_;
  IsShot is_shot_;
  const b2Contact* just_begun_ = nullptr;
};

}  // namespace salvo
