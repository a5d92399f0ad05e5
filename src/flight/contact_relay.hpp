#pragma once

#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <functional>

namespace salvo {

/// Listens in on a world's contacts. A world has room for one listener only, so the relay takes
/// that place while it lives and passes every call on to the listener that was there before.
class ContactRelay final : public b2ContactListener {
 public:
  ContactRelay(b2World& world, std::function<void(b2Contact&)> on_begin);
  ContactRelay(const ContactRelay&) = delete;
  ContactRelay& operator=(const ContactRelay&) = delete;
  ~ContactRelay() override;

  void BeginContact(b2Contact* contact) override;
  void EndContact(b2Contact* contact) override;
  void PreSolve(b2Contact* contact, const b2Manifold* old_manifold) override;
  void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

 private:
  b2World& world_;
  b2ContactListener* next_;
  std::function<void(b2Contact&)> on_begin_;
};

}  // namespace salvo
