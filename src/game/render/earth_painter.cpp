#include "game/render/earth_painter.hpp"

#include <algorithm>
#include <bit>

#include "flight/geometry/boxes.hpp"
#include "game/render/scenery.hpp"
#include "game/render/strata.hpp"
#include "support/random.hpp"

namespace salvo {
namespace {

constexpr Colour hollow_tint = rgb(0x57505F);
constexpr Colour scorch_colour = rgb(0x120C12);
/// In window units for each metre. Below this the crust is one line.
constexpr float least_detailed_scale = 7;

/// The ground has the colour of the scene's first body of earth.
Look look_of_earth(const Scene& scene) {
  const MaterialDef& material = scene.materials[scene.materials.earth().value_or(no_material)];
  const auto first = std::ranges::find_if(
      scene.bodies, [&](const BodyDef& body) { return scene.materials[body.material].diggable; });
  return first == scene.bodies.end() ? look_of(material) : look_of(*first, material);
}

/// From 0 to 1, and the same wherever and whenever this column is drawn.
float noise_at(const earth::Tile& tile, earth::Point point, std::uint64_t stream) {
  return Random(static_cast<std::uint64_t>(tile.first_sample().x * earth::units_per_cell + point.x),
                stream)
      .between(0, 1);
}

/// The share of `depth_m` behind a rim that is earth, so that a crust stays inside a thin part.
/// What is past the tile counts as earth.
float backing_of(const earth::Tile& tile, const earth::Rim& rim, b2Vec2 inward, float depth_m) {
  const b2Vec2 middle = tile.origin() + 0.5F * (in_metres(rim.from) + in_metres(rim.to));
  for (const float share : {0.5F, 1.0F}) {
    const earth::Index sample = earth::sample_at(middle + share * depth_m * inward);
    if (earth::Tile::holding(sample) == tile.index &&
        !tile.samples.at(earth::Tile::slot_of(sample)).is_solid)
      return share - 0.3F;
  }
  return 1;
}

}  // namespace

void EarthPainter::begin(Canvas& canvas, const Camera& camera, const Scene& scene,
                         const b2AABB& stage) {
  canvas_ = &canvas;
  camera_ = &camera;
  scene_ = &scene;
  stage_floor_m_ = stage.lowerBound.y;
}

SDL_Texture* EarthPainter::strata() {
  look_ = look_of_earth(*scene_);
  if (const auto colour = std::bit_cast<std::uint32_t>(look_.light);
      std::exchange(strata_colour_, colour) != colour || !strata_) {
    canvas_->flush();
    strata_ = make_texture(canvas_->renderer(), Strata::paint(look_).data(), Strata::side_px,
                           Strata::side_px);
    SDL_SetTextureBlendMode(strata_.get(), SDL_BLENDMODE_NONE);
  }
  return strata_.get();
}

const earth::Landscape& EarthPainter::landscape_of(const Scene& scene) {
  const bool has_ground = earth::has_ground_to_dig(scene);
  const auto bodies = has_ground ? std::span(scene.bodies) : std::span<const BodyDef>();
  if (!std::ranges::equal(bodies, built_bodies_) || scene.grounds != built_grounds_) {
    built_bodies_.assign(bodies.begin(), bodies.end());
    built_grounds_ = scene.grounds;
    earth::Mesher mesher;
    built_ = earth::Landscape(scene, mesher);
  }
  return built_;
}

void EarthPainter::paint_hollows(const earth::Landscape& landscape) {
  if (landscape.earth.tiles().empty()) return;
  SDL_Texture* texture = strata();
  landscape.earth.for_each_tile_in(camera_->visible(), [&](const earth::Tile& tile) {
    paint_pieces({}, tile, tile.undug, texture, hollow_tint);
  });
}

void EarthPainter::paint(const earth::Landscape& landscape) {
  const b2AABB view = inflated(camera_->visible(), 1);
  canvas_->set_blend(Canvas::Blend::over);
  if (!landscape.earth.tiles().empty()) {
    SDL_Texture* texture = strata();
    landscape.earth.for_each_tile_in(view, [&](const earth::Tile& tile) {
      paint_pieces({}, tile, tile.mesh.pieces, texture, palette::white);
    });
    landscape.earth.for_each_tile_in(view, [&](const earth::Tile& tile) { paint_crust({}, tile); });
  }
  landscape.walls.for_each_tile_in(view, [&](const earth::Tile& tile) {
    paint_pieces({}, tile, tile.mesh.pieces, nullptr, blend(rock_look.light, rock_look.edge, 0.3F));
  });
  landscape.walls.for_each_tile_in(view, [&](const earth::Tile& tile) {
    for (const earth::Rim& rim : tile.mesh.rims) {
      const b2Vec2 from = camera_->to_screen(in_world({}, tile, rim.from));
      const b2Vec2 to = camera_->to_screen(in_world({}, tile, rim.to));
      canvas_->line(from, to, 1.5F,
                    blend(rock_look.dark, blend(rock_look.edge, palette::white, 0.3F),
                          0.55F + 0.45F * heading_of(from - to).x));
    }
  });
}

void EarthPainter::paint(const Simulation& simulation, float alpha) {
  paint(simulation.earth().landscape());
  for (const Earth::Clod& clod : simulation.earth().clods()) {
    const Pose pose = simulation.props()[clod.prop].pose_at(alpha);
    const Frame frame{{pose.position, b2Rot(pose.angle_rad)}, clod.origin};
    SDL_Texture* texture = strata();
    for (const auto& [index, tile] : clod.field.tiles())
      paint_pieces(frame, tile, tile.mesh.pieces, texture, palette::white);
    for (const auto& [index, tile] : clod.field.tiles()) paint_crust(frame, tile);
  }
  for (const Digging::Bore& bore : simulation.digging().bores()) {
    const auto at = [&](float ahead, float aside) {
      return camera_->to_screen(bore.position +
                                bore.left.radius_m *
                                    (ahead * bore.direction + aside * bore.direction.Skew()));
    };
    const Colour colour = colour_of(simulation.kinds(), bore.kind);
    canvas_->polygon(
        std::array{at(-0.6F, -0.4F), at(0, -0.55F), at(1.1F, 0), at(0, 0.55F), at(-0.6F, 0.4F)},
        colour, blend(colour, palette::night, 0.5F));
    const float twist = static_cast<float>(simulation.ticks() % 4) / 12;
    for (const float ahead : {twist - 0.33F, twist, twist + 0.33F})
      canvas_->line(at(ahead, 0.4F * (1 - ahead * ahead)), at(ahead + 0.2F, -0.35F * (1 - ahead)),
                    1.5F, palette::night);
  }
}

b2Vec2 EarthPainter::in_world(const Frame& frame, const earth::Tile& tile,
                              earth::Point point) const {
  return b2Mul(frame.pose, tile.origin() + in_metres(point) - frame.origin);
}

void EarthPainter::paint_pieces(const Frame& frame, const earth::Tile& tile,
                                std::span<const earth::Piece> pieces, SDL_Texture* texture,
                                Colour tint) {
  constexpr int tiles_across = static_cast<int>(Strata::side_m / earth::Tile::side_m);
  const b2Vec2 corner =
      earth::Tile::side_m * b2Vec2(static_cast<float>(tile.index.x & (tiles_across - 1)),
                                   static_cast<float>(tile.index.y & (tiles_across - 1)));
  // It darkens toward the foot of the stage, so that what stands on it stands out. The shade is
  // linear across a tile, or the pieces would show.
  const auto dark_at = [&](float y_m) {
    return texture == nullptr ? 0
                              : 0.62F * std::clamp((stage_floor_m_ + 12 - y_m) / 15, 0.0F, 1.0F);
  };
  const float low_dark = dark_at(tile.origin().y);
  const float high_dark = dark_at(tile.origin().y + earth::Tile::side_m);
  for (const earth::Piece& piece : pieces) {
    std::array<SDL_Vertex, Polygon::max_corners> vertices{};
    std::ranges::transform(piece.corners(), vertices.begin(), [&](earth::Point point) {
      const b2Vec2 place = camera_->to_screen(in_world(frame, tile, point));
      const b2Vec2 uv = 1 / Strata::side_m * (corner + in_metres(point));
      return SDL_Vertex{
          {place.x, place.y},
          blend(tint, rgb(0x231E45),
                std::lerp(low_dark, high_dark, in_metres(point).y / earth::Tile::side_m)),
          {uv.x, uv.y}};
    });
    canvas_->fan(std::span(vertices).first(piece.count), texture);
  }
}

void EarthPainter::paint_crust(const Frame& frame, const earth::Tile& tile) {
  const bool is_detailed = camera_->scale() >= least_detailed_scale;
  for (const earth::Rim& rim : tile.mesh.rims) {
    const float upward = heading_of(in_metres(rim.from) - in_metres(rim.to)).x;
    const bool has_turf = rim.crust == earth::Crust::turf && upward > 0.45F;
    const b2Vec2 from = camera_->to_screen(in_world(frame, tile, rim.from));
    const b2Vec2 to = camera_->to_screen(in_world(frame, tile, rim.to));
    const bool is_scorched = rim.crust == earth::Crust::scorched;
    Colour colour = is_scorched ? scorch_colour
                                : blend(look_.edge, blend(look_.light, palette::white, 0.15F),
                                        0.4F + 0.6F * upward);
    if (has_turf) colour = scenery_of(scene_->shown_backdrop()).turf.top;
    if (is_detailed && has_turf) {
      paint_turf(frame, tile, rim);
    } else if (is_detailed) {
      // Soot goes in unevenly, as streaks.
      const float depth_m =
          is_scorched ? 0.45F + 0.45F * noise_at(tile, rim.from, rim.from.y) : 0.25F;
      const float backing =
          backing_of(tile, rim, heading_of(in_metres(rim.to) - in_metres(rim.from)).Skew(), 0.8F);
      const b2Vec2 inward = backing * depth_m * camera_->scale() * heading_of(from - to).Skew();
      const b2Vec2 spread = 0.2F * (to - from);
      canvas_->quad({from, to, to + inward + spread, from + inward - spread},
                    faded(colour, is_scorched ? 0.85F : 0.6F), faded(colour, 0));
    }
    canvas_->line(from, to, 1.3F, colour);
  }
}

void EarthPainter::paint_turf(const Frame& frame, const earth::Tile& tile, const earth::Rim& rim) {
  const Turf turf = scenery_of(scene_->shown_backdrop()).turf;
  const b2Vec2 up = camera_->scale() * flipped(frame.pose.q.GetYAxis());
  const b2Vec2 from = camera_->to_screen(in_world(frame, tile, rim.from));
  const b2Vec2 to = camera_->to_screen(in_world(frame, tile, rim.to));
  const b2Vec2 down = -backing_of(tile, rim, {0, -1}, 0.7F) * up;
  const b2Vec2 from_root = from + (0.22F + 0.2F * noise_at(tile, rim.from, 0)) * down;
  const b2Vec2 to_root = to + (0.22F + 0.2F * noise_at(tile, rim.to, 0)) * down;
  canvas_->quad({from_root, to_root, to_root + 0.22F * down, from_root + 0.22F * down},
                faded(look_.edge, 0.55F), faded(look_.edge, 0));
  canvas_->quad({from, to, to_root, from_root}, turf.top, turf.root);
  const float height_m = 0.36F * noise_at(tile, rim.from, 1) - 0.1F;
  if (!turf.has_blades || height_m < 0.05F) return;
  const b2Vec2 tip = from + (2 * noise_at(tile, rim.from, 2) - 0.5F) * (to - from) + height_m * up;
  canvas_->ribbon(std::array{
      RibbonPoint{0.5F * (from + to), std::max(0.07F * camera_->scale(), 1.0F), turf.top},
      RibbonPoint{tip, 0.5F, turf.top}});
}

}  // namespace salvo
