#pragma once

#include <optional>
#include <vector>

#include "world/sim/command.hpp"
#include "world/sim/digging.hpp"
#include "world/sim/fires.hpp"
#include "world/sim/spout.hpp"

namespace salvo {

/// The sandbox's round brush. A press and each move act at once, so it works on a paused world too.
/// While it is held, it goes on pouring, lighting or erasing.
class Paintbrush {
 public:
  /// Keeps the references.
  Paintbrush(const Scene& scene, const b2World& world, Props& props, Joints& joints,
             Projectiles& shots, Earth& earth, Digging& digging, Fires& fires, Spout& spout,
             Events& events)
      : scene_(scene),
        world_(world),
        props_(props),
        joints_(joints),
        shots_(shots),
        earth_(earth),
        digging_(digging),
        fires_(fires),
        spout_(spout),
        events_(events) {}

  void set_width(float width_m);
  /// Precondition: the action is a stroke.
  void press(HandAction action, b2Vec2 point);
  /// `substance` is among pourable_names(), or else nothing happens.
  void pour(std::size_t substance, b2Vec2 point);
  void drag(b2Vec2 point);
  void lift();
  void tick();

  [[nodiscard]] bool is_down() const { return action_ || poured_; }
  [[nodiscard]] float width_m() const { return width_m_; }
  void add_state_to(Hasher& hasher) const;

 private:
  void stroke_to(b2Vec2 point);
  void apply(const earth::Capsule& stroke);
  void erase(const earth::Capsule& stroke);

  const Scene& scene_;
  const b2World& world_;
  Props& props_;
  Joints& joints_;
  Projectiles& shots_;
  Earth& earth_;
  Digging& digging_;
  Fires& fires_;
  Spout& spout_;
  Events& events_;

  float width_m_ = SetBrush::usual_width_m;
  std::optional<HandAction> action_;
  std::optional<KindId> poured_;
  b2Vec2 position_{0, 0};
  int ticks_held_ = 0;
  std::vector<Prop*> erased_;
};

}  // namespace salvo
