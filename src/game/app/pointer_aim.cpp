#include "game/app/pointer_aim.hpp"

namespace salvo {

std::optional<b2Vec2> PointerAim::target(const Cannon& cannon, const Camera& camera) {
  // In window units. A click nudges the mouse, which must not throw the aim across a moved view.
  constexpr float nudge = 3;
  if (!pointer_) return std::nullopt;

  if (taken_ && taken_->player == cannon.player() && camera.is_following()) {
    const b2Vec2 kept = taken_->target + (cannon.position() - taken_->cannon);
    const bool view_has_moved = b2Distance(camera.to_screen(kept), taken_->pointer) > nudge;
    if (b2Distance(*pointer_, taken_->pointer) <= (view_has_moved ? nudge : 0)) return kept;
  }
  taken_ = {*pointer_, camera.to_world(*pointer_), cannon.position(), cannon.player()};
  return taken_->target;
}

}  // namespace salvo
