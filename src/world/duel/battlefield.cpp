#include "world/duel/battlefield.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/random.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/shipped.hpp"
#include "world/sim/tank.hpp"

namespace salvo {
namespace {

const b2AABB earth_area{{-36, -9}, {36, 11}};

/// One of the campaign's worlds.
struct Country {
  const char* name;
  Backdrop backdrop;
  const char* pools;  ///< What lies in its hollows.
  const char* forts;  ///< What they are built of.
  float barrel_chance;
};

constexpr std::array countries{Country{"Highlands", Backdrop::dusk, "water", "wood", 0.3F},
                               Country{"Dunes", Backdrop::desert, "sand", "stone", 0.2F},
                               Country{"Lakes", Backdrop::harbour, "water", "wood", 0.2F},
                               Country{"Oil fields", Backdrop::foundry, "oil", "stone", 0.8F}};

/// What lies between the tanks.
enum class Middle : std::uint8_t { hill, basin, twin_peaks, keep };

/// So that the scene's text is short.
float to_millimetres(float metres) {
  return std::round(1000 * metres) / 1000;
}

/// Lays out the right half, from the middle outward, and mirrors it.
class Surveyor {
 public:
  Surveyor(Scene& scene, std::uint64_t seed)
      : scene_(scene),
        random_(seed, 6),
        country_(countries.at(random_.bits() % countries.size())) {}

  void lay_out() {
    scene_.backdrop = country_.backdrop;
    scene_.name = fmt::format("Duel: {}", country_.name);
    const float tank_x = std::round(random_.between(21, 26));
    const float tank_y = to_millimetres(random_.between(-0.5F, 2));

    lay_middle(tank_x - 9, tank_y);
    lay_camp(tank_x, tank_y);
    add_ground();
    for (std::size_t i = 0; i + 1 < knots_.size(); ++i) {
      if (knots_[i].holds_pool) add_pool(i);
    }
  }

 private:
  /// The ground is level at each, and curves smoothly between them.
  struct Knot {
    float x;
    float y;
    bool holds_pool = false;
  };

  bool happens(float chance) { return random_.between(0, 1) < chance; }

  /// Up to `edge_x`, where the ground is at `camp_y`.
  void lay_middle(float edge_x, float camp_y) {
    auto middle = static_cast<Middle>(random_.bits() % 4);
    if (country_.backdrop == Backdrop::harbour && middle == Middle::hill) middle = Middle::basin;
    const float up_m = random_.between(3.5F, 7);
    const float down_m = random_.between(3, 4.5F);
    switch (middle) {
      case Middle::hill:
        knots_ = {{0, camp_y + up_m}, {0.72F * edge_x, camp_y - 0.6F * down_m, true}};
        break;
      case Middle::basin:
        knots_ = {{0, camp_y - down_m - 1, true}, {0.85F * edge_x, camp_y + 0.2F * up_m}};
        break;
      case Middle::twin_peaks:
        knots_ = {{0, camp_y - 0.5F * down_m, true}, {0.55F * edge_x, camp_y + 0.65F * up_m}};
        break;
      case Middle::keep: {
        const float y = to_millimetres(camp_y + 0.25F * up_m);
        knots_ = {{0, y}, {4, y}, {0.68F * edge_x, camp_y - 0.7F * down_m, true}};
        add_fort({0, y}, 3, true);
        break;
      }
    }
  }

  /// Level ground for a tank, perhaps with a fort before it, and with a rival's mine behind it.
  void lay_camp(float tank_x, float y) {
    const bool has_fort = happens(0.6F);
    knots_.push_back({tank_x - (has_fort ? 8.5F : 5), y});
    knots_.push_back({tank_x + 6, y});
    knots_.push_back({earth_area.upperBound.x, y + random_.between(-1, 3)});
    const bool has_barrel = happens(country_.barrel_chance);

    scene_.cannon->position = {-tank_x, to_millimetres(y + Tank::height_m + 0.03F)};
    scene_.duel->rival = {tank_x, scene_.cannon->position.y};
    const auto mine = kind_called(scene_, "mine");
    for (const float side : {-1.0F, 1.0F}) {
      if (has_fort) add_fort({side * (tank_x - 6), y}, 1, has_barrel);
      if (mine)
        scene_.placed_shots.push_back({*mine, {side * (tank_x + 5), to_millimetres(y + 0.4F)}});
    }
  }

  [[nodiscard]] float height_at(float x) const {
    const auto after = std::ranges::upper_bound(knots_, std::abs(x), {}, &Knot::x);
    if (after == knots_.end()) return knots_.back().y;
    const Knot& before = *std::prev(after);
    const float along = (std::abs(x) - before.x) / (after->x - before.x);
    return before.y + (after->y - before.y) * along * along * (3 - 2 * along);
  }

  void add_ground() {
    GroundDef& ground = scene_.grounds.emplace_back();
    const b2AABB area = ground.area = earth_area;
    for (int metre = 0; metre <= static_cast<int>(2 * area.GetExtents().x); ++metre) {
      const float x = area.lowerBound.x + static_cast<float>(metre);
      const bool is_sloping = height_at(x - 1) != height_at(x) && height_at(x + 1) != height_at(x);
      const float bump_m = random_.between(-0.3F, 0.3F);
      const float y = height_at(x) + (is_sloping ? bump_m : 0);
      ground.surface.push_back(
          std::round(10'000 * (y - area.lowerBound.y) / (2 * area.GetExtents().y)) / 10'000);
    }
  }

  /// In the hollow at a knot. Sand is heaped into dunes, and a liquid lies level.
  void add_pool(std::size_t knot) {
    const auto kind = kind_called(scene_, country_.pools);
    if (!kind) return;
    const Knot& outer = knots_[knot + 1];
    const Knot inner = knot == 0 ? Knot{-outer.x, outer.y} : knots_[knot - 1];
    const float floor_y = knots_[knot].y;
    const bool is_sand = !scene_.projectiles[*kind].liquid;
    const float depth_m = std::min(std::min(inner.y, outer.y) - 0.7F - floor_y, is_sand ? 2.2F : 4);

    FillDef fill;
    fill.projectile = *kind;
    const float top_y = to_millimetres(floor_y + depth_m + (is_sand ? 2.6F : 0));
    fill.area = {{to_millimetres(inner.x), to_millimetres(floor_y - 0.5F)},
                 {to_millimetres(outer.x), top_y}};
    if (is_sand) fill.surface = {0.45F, 0.55F, 0.75F, 0.85F, 1, 0.85F, 0.75F, 0.55F, 0.45F};
    scene_.fills.push_back(fill);
    if (knot == 0) return;
    fill.area = {{-fill.area.upperBound.x, fill.area.lowerBound.y},
                 {-fill.area.lowerBound.x, top_y}};
    scene_.fills.push_back(fill);
  }

  /// Storeys of two posts and a beam, under a roof.
  void add_fort(b2Vec2 foot, int storeys, bool has_barrel) {
    constexpr float gap_m = 0.02F;
    const auto add = [&](const char* made_of, const Shape& shape, float x, float y) {
      const auto material = scene_.materials.find(made_of);
      if (!material) return;
      scene_.bodies.push_back({.kind = BodyKind::dynamic,
                               .shape = shape,
                               .position = {to_millimetres(foot.x + x), to_millimetres(foot.y + y)},
                               .density = scene_.materials[*material].density,
                               .friction = scene_.materials[*material].friction,
                               .material = *material});
    };
    float y = gap_m;
    if (has_barrel) add(material_name::barrel, usual_barrel, 0, y + usual_barrel.size.y / 2);
    for (int storey = 0; storey < storeys; ++storey) {
      for (const float x : {-1.0F, 1.0F})
        add(storey == 0 ? country_.forts : material_name::wood, Box{{0.5F, 1.8F}}, x, y + 0.9F);
      add(material_name::wood, Box{{2.9F, 0.4F}}, 0, y + 2 + gap_m);
      y += 2.2F + 2 * gap_m;
    }
    const std::array<b2Vec2, 3> roof{{{-1.3F, -0.3F}, {1.3F, -0.3F}, {0, 0.7F}}};
    add(material_name::wood, Polygon::of(roof), 0, y + 0.3F);
  }

  Scene& scene_;
  Random random_;
  const Country& country_;
  std::vector<Knot> knots_;
};

}  // namespace

Scene make_battlefield(std::uint64_t seed) {
  const std::filesystem::path file = assets_folder() / "duel.toml";
  Scene scene = read_scene(file);
  if (!scene.duel) throw InputError(file.string() + ": [duel] is missing. Put it back.");
  scene.duel->rival_starts = starter_of(seed) == 1;
  Surveyor(scene, seed).lay_out();
  // What is played is read from its text, so that a replay of it agrees.
  return parse_scene(to_toml(scene), file.string(), assets_of(scene));
}

}  // namespace salvo
