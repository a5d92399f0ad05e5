#include <gtest/gtest.h>

#include <set>

#include "game/audio/cues.hpp"
#include "game/render/screenshot.hpp"
#include "game/render/world_view.hpp"
#include "helpers/grains.hpp"

namespace salvo {
namespace {

/// A small screen in memory, which shows 16 m by 12 m at first.
struct Easel {
  static constexpr int width = 320;
  static constexpr int height = 240;

  Easel() {
    camera.set_viewport({width, height});
    camera.frame({{-8, -2}, {8, 10}});
  }
  Image paint(const Simulation& simulation, float alpha = 1, const Effects& effects = {}) {
    view.paint(simulation, camera, effects, {.alpha = alpha});
    return read_pixels(*renderer);
  }
  [[nodiscard]] Colour at(const Image& image, b2Vec2 world) const {
    const b2Vec2 point = camera.to_screen(world);
    const std::size_t first =
        3 * (static_cast<std::size_t>(point.y) * width + static_cast<std::size_t>(point.x));
    return {image.rgb.at(first), image.rgb.at(first + 1), image.rgb.at(first + 2), 255};
  }
  /// Every pixel within a box of the world.
  [[nodiscard]] std::vector<Colour> within(const Image& image, b2Vec2 low, b2Vec2 high) const {
    std::vector<Colour> found;
    const b2Vec2 size = camera.scale() * (high - low);
    for (int y = 0; y < static_cast<int>(size.y); ++y) {
      for (int x = 0; x < static_cast<int>(size.x); ++x)
        found.push_back(at(image, low + 1 / camera.scale() *
                                            b2Vec2(static_cast<float>(x), static_cast<float>(y))));
    }
    return found;
  }

  SdlOwned<SDL_Surface> surface = own(
      SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888), "a surface");
  SdlOwned<SDL_Renderer> renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "a renderer");
  WorldView view{*renderer};
  Camera camera;
};

/// The sky has little green, so pure green sand and water can be told from it.
std::string green_grains() {
  return "view = [[-8, -2], [8, 10]]\n[cannon]\nposition = [-50, 0]\nweapons = ['cannonball']\n"
         "[projectile.sand]\nradius = 0.1\nfriction = 0.6\nlifetime = inf\non_hit = 'bounce'\n"
         "hits_projectiles = true\nflight = 'bulk'\ncolour = '#00FF00'\n"
         "[projectile.water]\nradius = 0.1\nlifetime = inf\nliquid = true\ncolour = '#00FF00'\n";
}

bool is_green(Colour colour) {
  return colour.g > colour.r && colour.g > colour.b;
}

TEST(SandDrawing, APileHasManyTonesAndNoGapsAtAnyZoom) {
  test::Arena arena(green_grains() + test::tank(3) + test::fill_of("sand", {-3, 0}, {3, 4}));
  for (const float zoom : {0.2F, 0.6F, 1.0F, 4.0F, 15.0F}) {
    Easel easel;
    easel.camera.zoom(zoom, easel.camera.to_screen({0, 2}));
    const float half_m = std::min(1.5F, 3 / zoom);
    std::set<int> tones;
    for (const Colour pixel :
         easel.within(easel.paint(arena.simulation), {-half_m, 2 - half_m}, {half_m, 2 + half_m})) {
      ASSERT_TRUE(is_green(pixel)) << zoom;
      tones.insert(pixel.g);
    }
    EXPECT_GT(tones.size(), 10U) << zoom;
  }
}

TEST(GrainDrawing, NothingGlowsPastTheSurfaceOrStaysFromTheLastFrame) {
  const test::Arena empty(green_grains());
  for (const char* kind : {"sand", "water"}) {
    const test::Arena arena(green_grains() + test::fill_of(kind, {-3, 0}, {3, 4}));
    Easel easel;
    const Image bare = easel.paint(empty.simulation);
    const Image full = easel.paint(arena.simulation);
    EXPECT_TRUE(is_green(easel.at(full, {0, 3.7F})));
    for (const b2Vec2 outside : {b2Vec2(0, 4.3F), b2Vec2(3.3F, 2), b2Vec2(-3.3F, 2)})
      EXPECT_EQ(easel.at(full, outside).g, easel.at(bare, outside).g) << kind;
    const test::Arena moved(green_grains() + test::fill_of(kind, {-6, 3}, {6, 3.5F}));
    EXPECT_EQ(easel.paint(moved.simulation).rgb, Easel().paint(moved.simulation).rgb) << kind;
  }
}

TEST(GrainDrawing, AFallingGrainIsDrawnBetweenTwoTicks) {
  for (const std::string kind : {"sand", "water"}) {
    test::Arena arena("gravity = [0, -600]\n" + green_grains() + "[[shot]]\nprojectile = '" + kind +
                      "'\nposition = [0, 9]\n");
    arena.run(5);
    const Shot shot = test::shots_in(arena.simulation).at(0);
    const b2Vec2 halfway = 0.5F * (shot.position + shot.previous_position);
    Easel easel;
    const Image picture = easel.paint(arena.simulation, 0.5F);
    EXPECT_GT(easel.at(picture, halfway).g, 140) << kind;
    EXPECT_LT(easel.at(picture, shot.position).g, 100) << kind;
    EXPECT_LT(easel.at(picture, shot.previous_position).g, 100) << kind;
  }
}

TEST(GrainDrawing, ShowAtTheLimitsOfZoomAndOfTheWindow) {
  for (const char* kind : {"sand", "water"}) {
    const test::Arena arena(green_grains() + test::fill_of(kind, {-3, 0}, {3, 4}));
    Easel easel;
    for (const b2Vec2 size : {b2Vec2(320, 240), b2Vec2(3, 3), b2Vec2(101, 67)}) {
      for (const float zoom : {1e-6F, 1e6F}) {
        easel.camera.set_viewport(size);
        easel.camera.frame({{-3, 0}, {3, 4}});
        const b2Vec2 middle =
            easel.camera.to_world({std::floor(size.x / 2) + 0.5F, std::floor(size.y / 2) + 0.5F});
        easel.camera.zoom(zoom, easel.camera.to_screen(middle));
        // Far out, the cannon stands over the pile, so this paints the grains alone.
        SDL_SetRenderDrawColor(&*easel.renderer, 0, 0, 0, 255);
        SDL_RenderClear(&*easel.renderer);
        Canvas canvas(*easel.renderer);
        GrainPainter().paint(canvas, easel.camera, arena.simulation, 1);
        canvas.flush();
        EXPECT_GT(easel.at(read_pixels(*easel.renderer), middle).g, 40) << kind << size.x << zoom;
      }
    }
  }
}

TEST(GrainDrawing, TheOrderOfStampsDoesNotShow) {
  std::array<PixelField, 2> claimed;
  std::array<PixelField, 2> added;
  for (std::size_t turn = 0; turn < 2; ++turn) {
    claimed.at(turn).begin({37, 21});
    added.at(turn).begin({37, 21});
    for (int step = 0; step < 100; ++step) {
      const int grain = turn == 0 ? step : 99 - step;
      Random random(grain);
      const b2Vec2 centre{random.between(-5, 42), random.between(-5, 26)};
      claimed.at(turn).stamp(Claim{grain}, centre, {5, 5});
      added.at(turn).stamp(Bump(), centre, {5, 5});
    }
  }
  for (const auto* pair : {&claimed, &added}) {
    EXPECT_GT((*pair)[0].row(10)[18], 0);
    for (int y = 0; y < 21; ++y)
      EXPECT_TRUE(std::equal((*pair)[0].row(y), (*pair)[0].row(y) + 37, (*pair)[1].row(y))) << y;
  }
}

TEST(GrainDrawing, AStampFromItsTableIsTheOneWorkedOutInPlace) {
  for (const float reach : {2.0F, 3.5F, 7.5F}) {
    RoundStamp round;
    round.make(Bump(), reach);
    // In the middle of one of the table's places, where it is exact.
    const b2Vec2 centre(12.375F, 9.875F);
    std::array<PixelField, 2> fields;
    for (PixelField& field : fields) field.begin({24, 20});
    fields[0].stamp(Bump(), centre, round);
    fields[1].stamp(Bump(), centre, {reach, reach});
    EXPECT_GT(fields[0].at(centre), 900);
    for (int y = 0; y < 20; ++y)
      EXPECT_TRUE(std::equal(fields[0].row(y), fields[0].row(y) + 24, fields[1].row(y))) << reach;
  }
}

TEST(LiquidDrawing, IsSmoothWithABrightSurfaceAndDarkDepths) {
  const test::Arena arena(green_grains() + test::tank(5) + test::fill_of("water", {-5, 0}, {5, 6}));
  Easel easel;
  const Image picture = easel.paint(arena.simulation);
  const auto row = easel.within(picture, {1, 4}, {4, 4.06F});
  for (std::size_t i = 1; i < row.size(); ++i) ASSERT_NEAR(row[i].g, row[i - 1].g, 4) << i;
  EXPECT_GT(easel.at(picture, {2, 5.5F}).g, easel.at(picture, {2, 0.5F}).g + 60);
  int whitest = 0;
  for (const Colour pixel : easel.within(picture, {2, 5.6F}, {2.2F, 6.3F}))
    whitest = std::max<int>(whitest, std::min(pixel.r, pixel.b));
  EXPECT_GT(whitest, 130);
}

TEST(LiquidDrawing, TwoLiquidsKeepTheirColours) {
  const test::Arena arena(
      green_grains() + "[projectile.oil]\nradius = 0.1\nliquid = true\ncolour = '#FF0000'\n" +
      test::fill_of("water", {-3, 0}, {3, 2}) + test::fill_of("oil", {-3, 2}, {3, 4}));
  Easel easel;
  const Image picture = easel.paint(arena.simulation);
  EXPECT_TRUE(is_green(easel.at(picture, {0, 1})));
  EXPECT_GT(easel.at(picture, {0, 3}).r, easel.at(picture, {0, 3}).g + 100);
}

TEST(LiquidDrawing, AFloatingBodyIsTintedUpToItsWaterline) {
  const std::string crate = green_grains() + test::body("wood", {0, 4}, {3, 3});
  const test::Arena dry(crate);
  const test::Arena afloat(crate + test::fill_of("water", {-5, 0}, {5, 4}));
  Easel easel;
  const Image before = easel.paint(dry.simulation);
  const Image after = easel.paint(afloat.simulation);
  EXPECT_EQ(easel.at(after, {0, 4.4F}).r, easel.at(before, {0, 4.4F}).r);
  EXPECT_LT(easel.at(after, {0, 3.6F}).r, easel.at(before, {0, 3.6F}).r - 40);
}

TEST(GrainDrawing, PouredKindsAndBouncingBeadsShow) {
  test::Arena arena(green_grains() +
                    "[projectile.bead]\nradius = 0.4\nrestitution = 0.5\non_hit = 'bounce'\n"
                    "hits_projectiles = true\nflight = 'bulk'\ncolour = '#00FF00'\n"
                    "[[shot]]\nprojectile = 'bead'\nposition = [5, 8]\n");
  Easel easel;
  const Image before = easel.paint(arena.simulation);
  EXPECT_EQ(arena.simulation.appearance_of(test::shots_in(arena.simulation).at(0).kind),
            Appearance::balls);
  EXPECT_TRUE(is_green(easel.at(before, {5, 8})));
  arena.simulation.apply(Pour{1, {0, 8}});
  arena.run(12);
  EXPECT_GT(easel.at(easel.paint(arena.simulation), {0, 7.5F}).b,
            easel.at(before, {0, 7.5F}).b + 80);
}

TEST(GrainDrawing, TheAimEndsWhereTheSandBegins) {
  std::string lines = green_grains() + test::fill_of("sand", {-8, 0}, {8, 4});
  lines.replace(lines.find("[-50, 0]"), 8, "[0, 9]");
  test::Arena arena(lines);
  arena.simulation.apply(Aim{{0, 5}});
  Easel easel;
  const Image plain = easel.paint(arena.simulation);
  easel.view.paint(arena.simulation, easel.camera, {}, {.preview = true});
  const Image aimed = read_pixels(*easel.renderer);
  const auto differs = [&](float low_y, float high_y) {
    return !std::ranges::equal(easel.within(plain, {-1, low_y}, {1, high_y}),
                               easel.within(aimed, {-1, low_y}, {1, high_y}), {}, &Colour::r,
                               &Colour::r);
  };
  EXPECT_TRUE(differs(3.5F, 4.5F));
  EXPECT_FALSE(differs(0, 3));
}

TEST(GrainEffects, ALandslideStrikesNoSparksAndMakesNoThuds) {
  test::Arena arena(green_grains() + test::tank(6) + test::fill_of("sand", {-6, 3}, {0, 3.5F}) +
                    test::fill_of("water", {0, 3}, {6, 3.5F}));
  while (arena.simulation.shots().hits().size() < 20 && arena.simulation.ticks() < 100)
    arena.run(1);
  ASSERT_GE(arena.simulation.shots().hits().size(), 20U);
  Effects effects;
  effects.observe(arena.simulation);
  effects.update(0.05F);
  Easel easel;
  EXPECT_EQ(easel.paint(arena.simulation, 1, effects).rgb, easel.paint(arena.simulation).rgb);
  for (const Cue& cue : cues_of(arena.simulation)) EXPECT_EQ(cue.loudness, 0);
}

TEST(EarthDrawing, ItHasStrataUnderTurfAndACraterIsDarkWithADarkerRim) {
  test::Arena arena(green_grains() + test::body("earth", {0, -6}, {40, 24}, "static"));
  Easel easel;
  const Image fresh = easel.paint(arena.simulation);
  EXPECT_TRUE(is_green(easel.at(fresh, {0, 5.9F})));
  std::set<int> reds;
  for (const Colour pixel : easel.within(fresh, {-7, -1}, {7, 5})) {
    ASSERT_GT(pixel.r, pixel.g);  // Brown, with no crack for the sky to show through.
    reds.insert(pixel.r);
  }
  EXPECT_GT(reds.size(), 40U);

  arena.simulation.apply(UseHand{HandAction::blast, {0, 1.5F}});
  arena.run(1);
  const Image dug = easel.paint(arena.simulation);
  const auto mean_red = [&](const Image& image, b2Vec2 low, b2Vec2 high) {
    const std::vector<Colour> pixels = easel.within(image, low, high);
    double sum = 0;
    for (const Colour pixel : pixels) sum += pixel.r;
    return sum / static_cast<double>(pixels.size());
  };
  EXPECT_LT(mean_red(dug, {-1, 0.5F}, {1, 2.5F}), 0.65 * mean_red(fresh, {-1, 0.5F}, {1, 2.5F}));
  EXPECT_LT(mean_red(dug, {2.65F, 1}, {2.85F, 2}), 0.7 * mean_red(fresh, {2.65F, 1}, {2.85F, 2}));
  EXPECT_NEAR(mean_red(dug, {5, 0}, {6, 2}), mean_red(fresh, {5, 0}, {6, 2}), 0.5);
}

TEST(FireDrawing, ABurningBeamHasFlamesAboveItAtAnyZoomAndIsHeard) {
  test::Arena arena(green_grains() + test::body("wood", {0, 4}, {6, 0.5F}, "static"));
  arena.simulation.apply(SetBrush{8});
  arena.simulation.apply(UseHand{HandAction::light, {0, 4}});
  arena.simulation.apply(UseHand{HandAction::let_go, {0, 4}});
  std::set<Sound> heard;
  for (int tick = 0; tick < 120; ++tick) {
    arena.run(1);
    for (const Sound sound : {Sound::ignite, Sound::crackle, Sound::roar}) {
      if (cues_of(arena.simulation).at(static_cast<std::size_t>(sound)).loudness > 0)
        heard.insert(sound);
    }
  }
  EXPECT_EQ(heard.size(), 3U);
  for (const float zoom : {0.3F, 1.0F, 8.0F}) {
    Easel easel;
    easel.camera.zoom(zoom, easel.camera.to_screen({0, 4.5F}));
    const std::vector<Colour> above =
        easel.within(easel.paint(arena.simulation), {-0.8F, 4.3F}, {0.8F, 4.8F});
    EXPECT_GT(
        std::ranges::count_if(above, [](Colour pixel) { return pixel.r > 200 && pixel.b < 130; }),
        std::ssize(above) / 2)
        << zoom;
  }
}

}  // namespace
}  // namespace salvo
