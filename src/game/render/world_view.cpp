#include "game/render/world_view.hpp"

#include "game/render/backdrop.hpp"
#include "game/render/cannon_painter.hpp"
#include "game/render/duel_painter.hpp"
#include "game/render/field_painter.hpp"
#include "game/render/fill_painter.hpp"
#include "game/render/joint_painter.hpp"
#include "game/render/parking_painter.hpp"
#include "game/render/prop_painter.hpp"
#include "game/render/wet_painter.hpp"

namespace salvo {
namespace {

void paint_surroundings(Canvas& canvas, const Camera& camera, const Scene& scene,
                        const b2AABB& stage, float night, double ticks) {
  if (scene.shown_backdrop() == Backdrop::space) {
    paint_space(canvas, camera);
  } else {
    // A stage may look deep into the earth, where the horizon is not.
    b2AABB above_ground = stage;
    if (!scene.grounds.empty() && stage.upperBound.y > 0)
      above_ground.lowerBound.y = std::max(stage.lowerBound.y, 0.0F);
    paint_backdrop(canvas, camera, scenery_of(scene.shown_backdrop()), above_ground, night);
  }
  paint_fields(canvas, camera, scene.fields, ticks);
}

}  // namespace

void WorldView::paint(const Simulation& simulation, const Camera& camera, const Effects& effects,
                      const Options& options) {
  canvas_.begin(options.pixel_ratio);
  crowd_.begin(camera.size());
  paint_surroundings(canvas_, camera, simulation.scene(), simulation.stage(),
                     night_for(simulation.shots()),
                     static_cast<double>(simulation.ticks()) + options.alpha);
  terrain_.begin(canvas_, camera, simulation.scene(), simulation.stage());
  terrain_.paint_piers();
  earth_.begin(canvas_, camera, simulation.scene(), simulation.stage());
  earth_.paint_hollows(simulation.earth().landscape());
  effects.paint_smoke(canvas_, camera);
  paint_parking_lot(canvas_, crowd_, camera, simulation.pool());
  paint_parking_lot(canvas_, crowd_, camera, simulation.debris().pool());
  paint_machines(canvas_, camera, simulation, options.alpha, Depth::behind);
  // Behind the bodies, which hide where the grains' stamps spill over their edges.
  const std::size_t grains_painted = grains_.paint(canvas_, camera, simulation, options.alpha);
  fire_.paint_behind(canvas_, camera, simulation, options.alpha);
  terrain_.paint();
  earth_.paint(simulation, options.alpha);
  paint_props(canvas_, camera, simulation, options.alpha);
  const bool is_duel = simulation.duel() != nullptr;
  if (is_duel) paint_tanks(canvas_, camera, simulation, effects.recoil(), options.alpha);
  paint_wet_parts(canvas_, camera, simulation, grains_.liquid(), options.alpha);
  paint_machines(canvas_, camera, simulation, options.alpha, Depth::in_front);
  fire_.paint_in_front(canvas_, camera, simulation, options.alpha);
  if (options.ghost != nullptr) paint_ghost(canvas_, camera, *options.ghost);
  if (options.preview) paint_preview(canvas_, camera, simulation, preview_path_);
  shots_.paint(canvas_, crowd_, camera, simulation, options.alpha, grains_painted);
  crowd_.present(canvas_);
  if (is_duel) {
    paint_traps(canvas_, camera, simulation, options.alpha);
    if (options.preview) paint_aiming_marks(canvas_, camera, simulation);
  } else {
    paint_cannon(canvas_, camera, simulation, effects.recoil(), options.alpha);
  }
  paint_lob_markers(canvas_, camera, simulation, options.alpha);
  effects.paint(canvas_, camera);
  canvas_.flush();
}

void WorldView::paint_built(const Scene& scene, const b2AABB& stage, const Camera& camera,
                            float pixel_ratio) {
  canvas_.begin(pixel_ratio);
  paint_surroundings(canvas_, camera, scene, stage, 0, 0);
  const earth::Landscape& landscape = earth_.landscape_of(scene);
  terrain_.begin(canvas_, camera, scene, stage);
  terrain_.paint_piers();
  earth_.begin(canvas_, camera, scene, stage);
  earth_.paint_hollows(landscape);
  paint_built_fills(canvas_, camera, scene);
  paint_machines(canvas_, camera, scene, Depth::behind);
  earth_.paint(landscape);
  terrain_.paint();
  paint_built_bodies(canvas_, camera, scene);
  paint_machines(canvas_, camera, scene, Depth::in_front);
  canvas_.flush();
}

}  // namespace salvo
