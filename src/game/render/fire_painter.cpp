#include "game/render/fire_painter.hpp"

#include <algorithm>
#include <cmath>

#include "flight/box2d/world_access.hpp"
#include "flight/geometry/boxes.hpp"
#include "game/render/looks.hpp"
#include "game/render/trail.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

/// Of the field, for each step of the table of colours.
constexpr int heat_per_colour = 17;
constexpr int tongues_per_spot = 4;
/// Up close, a large fire could cover the window many times over.
constexpr float most_flame_pixels = 2e7;
constexpr std::size_t most_vapour_puffs = 250;

Colour colour_of_heat(float heat) {
  struct Stop {
    float heat;
    Colour colour;
  };
  constexpr std::array<Stop, 7> stops{{{0.028F, rgba(0xB0200800)},
                                       {0.065F, rgba(0xE03A0C88)},
                                       {0.13F, rgba(0xFA661AC0)},
                                       {0.26F, rgba(0xFF9F24DC)},
                                       {0.48F, rgba(0xFFD04AF0)},
                                       {0.8F, rgba(0xFFF0A8F6)},
                                       {1, rgba(0xFFF8D8F8)}}};
  std::size_t next = 1;
  while (stops.at(next).heat < heat) ++next;
  const Stop& before = stops.at(next - 1);
  return blend(before.colour, stops.at(next).colour,
               (heat - before.heat) / (stops.at(next).heat - before.heat));
}

/// A patch of a box's surface, in the box's own axes, so that it stays inside.
void paint_char(Canvas& canvas, const Camera& camera, const Prop& prop, const Fires::Patch& patch,
                float spacing_m, float alpha) {
  const auto* box = std::get_if<Box>(&prop.def->shape);
  if (box == nullptr || patch.burnt == 0) return;
  const Pose pose = prop.pose_at(alpha);
  const b2Transform frame(pose.position, b2Rot(pose.angle_rad));
  const b2AABB part =
      overlap_of(inflated({patch.place, patch.place}, spacing_m * (0.35F + 0.45F * patch.burnt)),
                 {-0.5F * box->size, 0.5F * box->size});
  const auto at = [&](float x, float y) { return camera.to_screen(b2Mul(frame, b2Vec2(x, y))); };
  const auto [low, high] = part;
  const Colour colour = faded(charcoal, std::min(1.3F * patch.burnt, 0.6F));
  canvas.quad({at(low.x, low.y), at(high.x, low.y), at(high.x, high.y), at(low.x, high.y)}, colour,
              colour);
}

}  // namespace

FirePainter::FirePainter() {
  for (std::size_t i = 0; i < colours_.size(); ++i) {
    const Colour colour = colour_of_heat(static_cast<float>(i) / 255);
    colours_.at(i) = std::uint32_t{colour.a} << 24U | std::uint32_t{colour.r} << 16U |
                     std::uint32_t{colour.g} << 8U | colour.b;
  }
}

void FirePainter::paint_behind(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                               float alpha) {
  heat_.begin(camera.size());
  image_.resize(camera.size());
  light_.begin(camera.size(), camera.scale());
  pixels_left_ = most_flame_pixels;
  // It goes round within an hour, while a float still has the digits for it.
  const Air air{camera, simulation.shots().forces(), up_in(simulation.world()),
                (static_cast<float>(simulation.ticks() % 200'000) + alpha) * tick_s};
  canvas.set_blend(Canvas::Blend::over);
  add_fuel(air, simulation, alpha);
  for (std::size_t kind = 0; kind < simulation.kinds().size(); ++kind)
    add_shots(canvas, air, simulation, static_cast<KindId>(kind), alpha);
  if (!heat_.stamped().is_empty())
    image_.show(canvas, heat_.stamped(),
                [this](int y, std::uint32_t* out) { return paint_row(y, out); });
}

void FirePainter::paint_in_front(Canvas& canvas, const Camera& camera, const Simulation& simulation,
                                 float alpha) {
  canvas.set_blend(Canvas::Blend::over);
  for (const auto& [owner, fuel] : simulation.fires().fuels()) {
    if (owner.is_rope || simulation.props()[owner.index].broken) continue;
    for (const Fires::Patch& patch : fuel.patches)
      paint_char(canvas, camera, simulation.props()[owner.index], patch, fuel.spacing_m, alpha);
  }
  light_.present(canvas);
  if (!heat_.stamped().is_empty()) image_.show_again(canvas, 0.4F);
}

void FirePainter::add_fuel(const Air& air, const Simulation& simulation, float alpha) {
  for (const auto& entry : simulation.fires().fuels()) {
    const Fires::Owner owner = entry.first;
    const Fires::Fuel& fuel = entry.second;
    simulation.fires().for_each_place(owner, fuel, alpha, [&](std::size_t i, b2Vec2 place) {
      const Fires::Patch& patch = fuel.patches[i];
      if (!patch.is_lit) return;
      // It flares up, and then sinks as its fuel goes.
      const float vigour = std::min(0.35F + 1.5F * patch.burnt * fuel.burns.lasts_s, 1.0F) *
                           (1 - 0.5F * patch.burnt * patch.burnt);
      add_tongues(air, place,
                  vigour * std::min(owner.is_rope ? 0.4F : 0.3F + 0.4F * fuel.spacing_m, 1.0F),
                  1000 * owner.index + i);
    });
  }
}

void FirePainter::add_shots(Canvas& canvas, const Air& air, const Simulation& simulation,
                            KindId kind, float alpha) {
  const ProjectileDef& def = simulation.kinds()[kind];
  if (!def.gas && def.heat == 0) return;
  const Appearance appearance = simulation.appearance_of(kind);
  const Camera& camera = air.camera;
  const std::size_t stride = simulation.shots().count({kind, Storage::row}) / most_vapour_puffs + 1;
  simulation.shots().for_each(
      {.kind = kind, .region = inflated(camera.visible(), 3)}, [&](const Shot& shot) {
        const b2Vec2 place = drawn_position(shot, alpha);
        Random random(shot.id);
        if (!def.gas) {
          light_.add(camera.to_screen(place),
                     std::min(2 * def.heat * def.radius_m * def.radius_m, 1.0F));
          if (def.flames_per_second > 0 && shot.id % 2 == 0)
            add_tongues(air, place, 0.25F + 1.6F * def.radius_m, shot.id);
          return;
        }
        // By its deadline, since one that was made from another kind is as old as that was.
        const float aged =
            std::isinf(def.lifetime_s)
                ? 0.3F
                : std::clamp(
                      1 - (simulation.shots().seconds_left(shot) - alpha * tick_s) / def.lifetime_s,
                      0.0F, 1.0F);
        const b2Vec2 sway = aged * 1.1F * def.radius_m *
                            std::sin(random.between(0, 7) + 9 * air.time_s) * air.up.Skew();
        if (appearance == Appearance::flame) {
          const float size_m = def.radius_m * random.between(1.7F, 2.5F) *
                               std::min(0.5F + 5 * aged, 1.0F) * (1 - 0.65F * aged);
          add_bump(camera, place + sway, {size_m, 1.7F * size_m},
                   0.7F * std::min(4 * aged, 1.0F) * (1 - aged * aged));
          light_.add(camera.to_screen(place), 0.3F * (1 - aged));
        } else if (shot.id % stride == 0) {
          canvas.sprite(Sprite::puff, camera.to_screen(place + 0.3F * sway),
                        def.radius_m * camera.scale() * random.between(0.8F, 1.3F) * (1 + 3 * aged),
                        faded(colour_of(simulation.kinds(), kind), 0.4F * (1 - aged) * (1 - aged)),
                        b2Rot(random.between(0, 7) + aged).GetXAxis());
        }
      });
}

void FirePainter::add_tongues(const Air& air, b2Vec2 place, float size_m, std::uint64_t seed) {
  if (!contains(inflated(air.camera.visible(), 4), place)) return;
  Random random(seed, 9);
  const float cycles = random.between(1.3F, 1.9F) * air.time_s + random.between(0, 1);
  const b2Vec2 lean = b2Clamp(0.35F * air.forces.wind_at(place), {-1.5F, -1.5F}, {1.5F, 1.5F});
  for (int tongue = 0; tongue < tongues_per_spot; ++tongue) {
    const float turn = cycles + static_cast<float>(tongue) / tongues_per_spot;
    const float risen = turn - std::floor(turn);
    Random own(seed, static_cast<std::uint64_t>(turn) * tongues_per_spot +
                         static_cast<std::uint64_t>(tongue));
    const float height_m = size_m * own.between(1.8F, 4.6F) * risen * (0.4F + 0.6F * risen);
    const float aside_m =
        size_m * (own.between(-0.4F, 0.4F) +
                  0.35F * risen * std::sin(6 * air.time_s + 1.3F * place.x - 4 * risen));
    const float reach_m = size_m * (1 - 0.7F * risen);
    add_bump(air.camera, place + height_m * (air.up + risen * lean) + aside_m * air.up.Skew(),
             {reach_m, (1.1F + 1.3F * risen) * reach_m},
             0.5F * std::min(4 * risen, 1.0F) * (1 - risen * risen));
  }
  light_.add(air.camera.to_screen(place),
             size_m * (0.9F + 0.2F * std::sin(11 * air.time_s + place.x)));
}

void FirePainter::add_bump(const Camera& camera, b2Vec2 place, b2Vec2 reach_m, float weight) {
  const b2Vec2 centre = camera.to_screen(place);
  const b2Vec2 reach = b2Max(camera.scale() * reach_m, b2Vec2(1.5F, 2));
  if (pixels_left_ <= 0 ||
      !b2TestOverlap({{1, 1}, camera.size() - b2Vec2(1, 1)}, {centre - reach, centre + reach}))
    return;
  pixels_left_ -= 4 * reach.x * reach.y;
  heat_.stamp(Bump{weight}, centre, reach);
}

PixelBox FirePainter::paint_row(int y, std::uint32_t* out) const {
  const std::int16_t* heat = heat_.row(y);
  const PixelBox box = heat_.stamped();
  PixelBox shown;
  for (int x = box.left; x < box.right; x += pixels::lane_count) {
    if (!pixels::any(pixels::load(heat + x))) {
      std::fill_n(out + x, pixels::lane_count, 0);
      continue;
    }
    for (int i = x; i < x + pixels::lane_count; ++i)
      out[i] = colours_[std::min(heat[i] / heat_per_colour, 255)];
    shown.include({x, y, x + pixels::lane_count, y + 1});
  }
  return shown;
}

}  // namespace salvo
