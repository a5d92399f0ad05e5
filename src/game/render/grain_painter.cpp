#include "game/render/grain_painter.hpp"

#include "flight/geometry/boxes.hpp"
#include "game/render/looks.hpp"

namespace salvo {

std::size_t GrainPainter::paint(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                                float alpha) {
  // Even with no grains, so that the first pour finds the layers' memory there.
  sand_.begin(camera.size());
  liquid_.begin(camera.size());
  molten_.begin(camera.size());
  choose_styles(simulation, camera);
  std::size_t count = 0;
  for (const Grain& grain : simulation.shots().grains()) {
    const Style& style = styles_[grain.kind];
    if (style.appearance == Appearance::balls) continue;
    ++count;
    const b2Vec2 centre = camera.to_screen(grain.previous_position +
                                           alpha * (grain.position() - grain.previous_position));
    if (!contains(style.shows, centre)) continue;
    if (style.appearance == Appearance::sand) {
      sand_.add(style.brush, centre, grain.id);
    } else {
      (style.is_molten ? molten_ : liquid_).add(style.brush, centre, grain);
    }
  }
  liquid_.present(canvas, camera.scale());
  molten_.present(canvas, camera.scale());
  sand_.present(canvas, camera.scale());
  return count;
}

void GrainPainter::choose_styles(const Simulation& simulation, const Camera& camera) {
  const std::vector<ProjectileDef>& kinds = simulation.kinds();
  styles_.resize(kinds.size());
  for (std::size_t index = 0; index < styles_.size(); ++index) {
    const auto kind = static_cast<KindId>(index);
    Style& style = styles_[kind];
    style.appearance = simulation.appearance_of(kind);
    style.is_molten = kinds[kind].heat > 0;
    const float radius = kinds[kind].radius_m * camera.scale();
    if (style.appearance == Appearance::sand)
      sand_.prepare(style.brush, colour_of(kinds, kind), radius);
    if (style.appearance == Appearance::liquid)
      (style.is_molten ? molten_ : liquid_).prepare(style.brush, colour_of(kinds, kind), radius);
    style.shows = inflated({{0, 0}, camera.size()}, style.brush.stamp.reach());
  }
}

}  // namespace salvo
