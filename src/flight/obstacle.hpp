#pragma once

#include <box2d/b2_world.h>

#include <utility>

#include "obstacles.hpp"

namespace salvo {

/// Owns a body that shots can hit: it adds the body to the obstacles, and in the end removes and
/// destroys it. It must go before the obstacles and the world do, and not during a step. Hits that
/// name the body's fixtures must have been read by then.
class Obstacle {
 public:
  Obstacle() = default;
  Obstacle(Obstacles& obstacles, b2Body& body) : obstacles_(&obstacles), body_(&body) { refresh(); }
  Obstacle(Obstacle&& other) noexcept
      : obstacles_(other.obstacles_), body_(std::exchange(other.body_, nullptr)) {}
  Obstacle& operator=(Obstacle&& other) noexcept {
    Obstacle taken(std::move(other));
    std::swap(obstacles_, taken.obstacles_);
    std::swap(body_, taken.body_);
    return *this;
  }
  ~Obstacle() { reset(); }

  /// Whether it owns a body.
  explicit operator bool() const { return body_ != nullptr; }
  /// Names nothing if it owns no body.
  [[nodiscard]] ObstacleId id() const { return *this ? obstacles_->id_of(*body_) : ObstacleId(); }
  /// Precondition, of refresh() too: it owns one.
  [[nodiscard]] b2Body& body() const { return *body_; }

  /// Call it after changing the body's fixtures or type, or moving a static body.
  void refresh() { obstacles_->add(*body_); }
  /// Removes and destroys the body now.
  void reset() {
    if (body_ == nullptr) return;
    obstacles_->remove(*body_);
    b2World& world = *body_->GetWorld();
    world.DestroyBody(release());
  }
  /// Hands the body, which is still an obstacle, to the caller.
  b2Body* release() { return std::exchange(body_, nullptr); }

 private:
  Obstacles* obstacles_ = nullptr;
  b2Body* body_ = nullptr;
};

}  // namespace salvo
