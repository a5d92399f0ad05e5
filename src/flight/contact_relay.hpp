#pragma once

#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <functional>

namespace salvo {

/// Listens in on a world's contacts. A world has room for one listener only, so the relay takes
/// that place while attached and passes every call on to the listener that was there before.
class ContactRelay final : public b2ContactListener {
 public:
  using Notice = std::function<void(b2Contact&)>;

  /// `on_begin` is for a solid contact that begins. `on_disabled` is for one that the other
  /// listener has turned off for this step, as a one-way platform does.
  ContactRelay(b2World& world, Notice on_begin, Notice on_disabled);
  ContactRelay(const ContactRelay&) = delete;
  ContactRelay& operator=(const ContactRelay&) = delete;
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
  b2ContactListener* next_ = nullptr;
  const b2Contact* just_begun_ = nullptr;
  bool attached_ = false;
};

}  // namespace salvo
