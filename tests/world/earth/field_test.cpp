#include <gtest/gtest.h>

#include <numbers>

#include "flight/geometry/boxes.hpp"
#include "support/random.hpp"
#include "world/earth/landscape.hpp"
#include "world/earth/loose_parts.hpp"

namespace salvo::earth {
namespace {

struct Quarry {
  void add_box(const b2AABB& box) {
    field.add({box, [](b2Vec2) { return true; }}, Crust::turf);
    field.remesh(mesher);
  }
  std::vector<Index> cut(const Capsule& stroke) {
    std::vector<Index> dug;
    field.cut(stencil_of(stroke), Crust::bare, &dug);
    field.remesh(mesher);
    return dug;
  }
  [[nodiscard]] bool has_piece_at(b2Vec2 point) const {
    bool is_found = false;
    field.for_each_tile_in({point, point}, [&](const Tile& tile) {
      for (const Piece& piece : tile.mesh.pieces) {
        std::vector<b2Vec2> corners;
        for (const Point corner : piece.corners())
          corners.push_back(tile.origin() + in_metres(corner));
        is_found |= encloses(corners, point);
      }
    });
    return is_found;
  }
  /// The areas of what a cut sets free, in samples.
  std::vector<std::size_t> freed_by(const Capsule& stroke, std::int32_t floor_row = INT32_MIN) {
    std::vector<std::size_t> sizes;
    parts.after_cut(field, cut(stroke), {floor_row, [](std::span<const Index>) { return false; }},
                    [&](std::span<const Index> part) { sizes.push_back(part.size()); });
    return sizes;
  }

  Field field;
  Mesher mesher;
  LooseParts parts;
};

TEST(EarthField, AFloorIsExactAtAnyHeightAndHasNoNotchWhereTwoBoxesMeet) {
  for (const float top_m : {0.0F, 0.31F, -7.77F, 8.0F}) {
    Quarry quarry;
    quarry.add_box({{-9, -20}, {0.125F, top_m}});
    quarry.add_box({{0.125F, -20}, {9, top_m}});
    for (std::int32_t column = -35; column < 35; ++column)
      EXPECT_NEAR(quarry.field.floor_in(column, top_m - 1, top_m + 1).value(), top_m, 0.0011F);
    EXPECT_NEAR(quarry.field.area_m2(), 18 * (top_m + 20), 0.07);
    for (const auto& [index, tile] : quarry.field.tiles()) EXPECT_LE(tile.mesh.pieces.size(), 1U);
  }
}

TEST(EarthField, ARoundHoleTakesTheAreaOfItsCircleHoweverFarOutItIs) {
  for (const float x : {0.0F, 7.9F, -9000.0F}) {
    Quarry quarry;
    quarry.add_box(inflated({{x, 0}, {x, 0}}, 10));
    const double before_m2 = quarry.field.area_m2();
    quarry.cut({{{x, 0}, {x, 0}}, 3});
    EXPECT_NEAR(before_m2 - quarry.field.area_m2(), 9 * std::numbers::pi, 0.1);
  }
}

TEST(EarthField, ItsPiecesCoverWhatIsLeftAndNothingElseHoweverItIsCutAndFilled) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Random random(seed);
    const auto anywhere = [&] {
      const float x = random.between(-9, 9);
      return b2Vec2(x, random.between(-9, 9));
    };
    Quarry quarry;
    quarry.add_box({{-12, -12}, {12, 12}});
    std::vector<std::pair<Capsule, bool>> strokes;
    for (int i = 0; i < 25; ++i) {
      const b2Vec2 from = anywhere();
      const b2Vec2 to = from + 0.4F * anywhere();
      const auto& [stroke, adds] =
          strokes.emplace_back(Capsule{{from, to}, random.between(0.3F, 2)}, i % 3 == 2);
      adds ? quarry.field.add(stencil_of(stroke), Crust::bare)
           : quarry.field.cut(stencil_of(stroke), Crust::bare);
    }
    quarry.field.remesh(quarry.mesher);
    const auto should_be_solid = [&](b2Vec2 point) {
      bool is_solid = true;
      for (const auto& [stroke, adds] : strokes) is_solid = stroke(point) ? adds : is_solid;
      return is_solid;
    };

    int judged = 0;
    for (int i = 0; i < 600; ++i) {
      const b2Vec2 point = anywhere();
      // Only where the four samples round it agree, since a cell may cut a corner.
      const Index first = sample_at(point - b2Vec2(cell_m / 2, cell_m / 2));
      int solid = 0;
      for (const Index corner : {Index{0, 0}, Index{0, 1}, Index{1, 0}, Index{1, 1}})
        solid += should_be_solid(place_of(first + corner)) ? 1 : 0;
      if (solid % 4 != 0) continue;
      ++judged;
      EXPECT_EQ(quarry.has_piece_at(point), solid == 4)
          << "seed " << seed << " at " << point.x << ", " << point.y;
    }
    EXPECT_GT(judged, 400);
  }
}

TEST(LooseParts, OfAnIslandThatIsCutInTwoTheLargerPartStays) {
  Quarry quarry;
  quarry.add_box({{0, 0}, {20, 2}});
  EXPECT_TRUE(quarry.freed_by({{{5, 1}, {5, 3}}, 0.5F}).empty());
  EXPECT_EQ(quarry.freed_by({{{5, -1}, {5, 3}}, 0.5F}), std::vector<std::size_t>{18 * 8});
}

TEST(LooseParts, AShaftThroughTheFloorOfTheWorldDropsNeitherSide) {
  Quarry quarry;
  quarry.add_box({{0, 0}, {30, 5}});
  EXPECT_TRUE(quarry.freed_by({{{12, -1}, {12, 6}}, 0.5F}, 1).empty());
}

TEST(LooseParts, ItsSearchIsNoLongerInTwoKilometresThanInAHundredMetres) {
  const auto work_in = [](float half_m) {
    Quarry quarry;
    quarry.add_box({{-half_m, -20}, {half_m, 0}});
    EXPECT_TRUE(quarry.freed_by({{{0, 0}, {0, 0}}, 2.5F}, -79).empty());
    return quarry.parts.work();
  };
  EXPECT_LE(work_in(1000), work_in(50));
}

}  // namespace
}  // namespace salvo::earth
