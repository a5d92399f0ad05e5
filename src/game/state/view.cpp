#include "game/state/view.hpp"

#include <algorithm>

#include "flight/geometry/boxes.hpp"
#include "game/render/parking_painter.hpp"
#include "game/ui/theme.hpp"

namespace salvo {
namespace {

b2AABB around_parking_lots(const Simulation& simulation) {
  b2AABB lot = parking_region(simulation.pool());
  if (simulation.debris().pool().bodies().size() > 0)
    lot.Combine(parking_region(simulation.debris().pool()));
  return inflated(lot, 1.5F + 0.3F * lot.GetExtents().x);
}

}  // namespace

Viewport Viewport::of(int width, int height, int width_px) {
  const b2Vec2 size(static_cast<float>(std::max(width, 1)),
                    static_cast<float>(std::max(height, 1)));
  return {size, width > 0 && width_px > 0 ? static_cast<float>(width_px) / size.x : 1};
}

Fit View::fit(const Preferences& preferences) const {
  Fit fit = fit_for(viewport.size, device, preferences.ui_scale);
  fit.scale = fixed_ui_scale.value_or(fit.scale);
  return fit;
}

void View::take_room(b2Vec2 top_left, b2Vec2 bottom_right, const Preferences& preferences) {
  camera.set_margins(top_left, viewport.size - bottom_right,
                     settling_frames == 0 && !preferences.reduced_motion);
  settling_frames = std::max(settling_frames - 1, 0);
}

void View::show_parking_lot(bool show, const Simulation& simulation,
                            const Preferences& preferences) {
  shows_parking_lot = show;
  const b2AABB region = show ? around_parking_lots(simulation) : simulation.stage();
  if (preferences.reduced_motion) {
    camera.frame(region);
  } else {
    camera.glide_to(region);
  }
}

}  // namespace salvo
