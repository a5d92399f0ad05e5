#pragma once

#include <box2d/b2_world.h>
#include <box2d/b2_world_callbacks.h>

#include <functional>
#include <utility>

#include "relay.hpp"

namespace salvo {

/// Keeps some pairs of fixtures apart, and leaves the rest to the world's own contact filter.
class FilterRelay final : public Relay<b2ContactFilter> {
 public:
  using KeepsApart = std::function<bool(const b2Fixture&, const b2Fixture&)>;

  FilterRelay(b2World& world, KeepsApart keeps_apart)
      : world_(world), keeps_apart_(std::move(keeps_apart)) {}
  ~FilterRelay() override { detach(); }

  void attach() { world_.SetContactFilter(link(world_.GetContactManager().m_contactFilter)); }
  void detach() { world_.SetContactFilter(unlink(world_.GetContactManager().m_contactFilter)); }

  bool ShouldCollide(b2Fixture* a, b2Fixture* b) override {
    return !keeps_apart_(*a, *b) && (next() == nullptr || next()->ShouldCollide(a, b));
  }

 private:
  b2World& world_;
  KeepsApart keeps_apart_;
};

}  // namespace salvo
