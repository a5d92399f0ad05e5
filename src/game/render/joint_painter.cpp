#include "game/render/joint_painter.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/render/looks.hpp"
#include "world/sim/rope_curve.hpp"

namespace salvo {
namespace {

constexpr Colour hemp = rgb(0xE8D2A6);
constexpr Colour cable = rgb(0xAEB8D6);
constexpr Colour iron = rgb(0x59618F);
constexpr float mast_height_m = 16;

/// A joint where it is now, in metres.
struct JointPlace {
  b2Vec2 first;  ///< Its ends.
  b2Vec2 second;
  b2Vec2 axis{1, 0};
  /// The middle of its first body, if it reaches out from that.
  std::optional<b2Vec2> strut_from = {};
};

class MachinePainter {
 public:
  MachinePainter(Canvas& canvas, const Camera& camera, Depth depth)
      : canvas_(canvas), camera_(camera), depth_(depth) {
    canvas.set_blend(Canvas::Blend::over);
  }

  void joint(const JointDef& def, const JointPlace& place) const {
    depth_ == Depth::behind ? back_of(def, place) : front_of(def, place);
  }

  void switch_of(const SwitchDef& def, bool is_on) const {
    if (depth_ == Depth::behind) return;
    const Colour lamp = is_on ? rgb(0x7CF2A0) : palette::alarm;
    const b2Vec2 centre = def.area.GetCenter();
    if (def.kind == SwitchKind::timer) {
      pin(centre, 0.75F, palette::text);
      line(centre, centre + b2Vec2(0, 0.42F), 0.09F, palette::night);
      line(centre, centre + b2Vec2(0.28F, -0.12F), 0.09F, palette::night);
      pin(centre + b2Vec2(0, 0.8F), 0.26F, lamp);
      return;
    }
    const b2Vec2 low = def.area.lowerBound;
    const b2Vec2 high = def.area.upperBound;
    const float height_m = std::min(high.y - low.y, 0.3F);
    const auto slab = [&](float inset_m, float top_m, Colour colour) {
      canvas_.rectangle(camera_.to_screen({low.x + inset_m, low.y + top_m}),
                        camera_.to_screen({high.x - inset_m, low.y}), colour,
                        blend(colour, palette::night, 0.3F));
    };
    slab(0.1F * (high.x - low.x), (is_on ? 0.55F : 1) * height_m, lamp);
    slab(0, 0.35F * height_m, cable);
  }

 private:
  void back_of(const JointDef& def, const JointPlace& place) const {
    if (place.strut_from) line(*place.strut_from, place.first, 0.28F, iron);
    if (def.kind == JointKind::rope) rope(def, place);
    if (def.kind == JointKind::spring) spring(def, place);
    if (def.slides()) rail(def, place);
    if (def.kind != JointKind::motor || def.bodies[0]) return;
    const auto at = [&](float x, float y) { return camera_.to_screen(place.first + b2Vec2(x, y)); };
    canvas_.polygon(
        std::array{at(-0.2F, 0), at(0.2F, 0), at(0.9F, -mast_height_m), at(-0.9F, -mast_height_m)},
        faded(rock_look.light, 0.8F), faded(rock_look.dark, 0.5F));
  }

  void front_of(const JointDef& def, const JointPlace& place) const {
    const Colour eye = def.keys || def.switched_by ? palette::reserved : hemp;
    if (def.has_two_ends()) {
      pin(place.first, 0.18F, eye);
      pin(place.second, 0.18F, eye);
    } else if (def.is_driven()) {
      pin(place.second, def.slides() ? 0.3F : 0.42F, palette::active);
    } else if (def.keys || def.switched_by) {
      pin(place.second, 0.26F, eye);
    } else {
      pin(place.second, def.kind == JointKind::weld ? 0.14F : 0.22F,
          def.kind == JointKind::weld ? iron : palette::text);
    }
  }

  void rope(const JointDef& def, const JointPlace& place) const {
    const RopeCurve curve = rope_curve(place.first, place.second, def.length_m);
    std::array<RibbonPoint, std::tuple_size_v<RopeCurve>> points{};
    std::ranges::transform(curve, points.begin(), [&](b2Vec2 point) {
      return RibbonPoint{camera_.to_screen(point), std::max(0.1F * camera_.scale(), 1.2F),
                         def.cuttable ? hemp : cable};
    });
    canvas_.ribbon(points);
  }

  void spring(const JointDef& def, const JointPlace& place) const {
    const int zigzags = 2 * static_cast<int>(std::clamp(2 * def.length_m, 4.0F, 20.0F));
    const b2Vec2 along = place.second - place.first;
    const b2Vec2 aside = 0.28F * heading_of(along).Skew();
    b2Vec2 last = place.first;
    for (int i = 0; i <= zigzags; ++i) {
      const float side = i % zigzags == 0 ? 0.0F : (i % 2 == 0 ? 1.0F : -1.0F);
      const float share = 0.1F + 0.8F * static_cast<float>(i) / static_cast<float>(zigzags);
      const b2Vec2 next = place.first + share * along + side * aside;
      line(std::exchange(last, next), next, 0.08F, cable);
    }
    line(last, place.second, 0.08F, cable);
  }

  void rail(const JointDef& def, const JointPlace& place) const {
    const Range travel = def.limits.value_or(Range{-4, 4});
    const b2Vec2 foot = place.first + travel.low * place.axis;
    const b2Vec2 head = place.first + travel.high * place.axis;
    line(foot, head, 0.12F, faded(cable, def.is_driven() ? 0.3F : 0.8F));
    line(head - 0.3F * place.axis.Skew(), head + 0.3F * place.axis.Skew(), 0.12F,
         faded(cable, 0.8F));
    if (!def.is_driven()) return;
    line(foot, place.second, 0.24F, cable);
    line(foot - 1.2F * place.axis, foot + 0.2F * place.axis, 0.55F, iron);
  }

  void line(b2Vec2 from, b2Vec2 to, float width_m, Colour colour) const {
    canvas_.line(camera_.to_screen(from), camera_.to_screen(to),
                 std::max(width_m * camera_.scale(), 1.0F), colour);
  }
  void pin(b2Vec2 at, float radius_m, Colour colour) const {
    canvas_.sprite(Sprite::disc, camera_.to_screen(at), radius_m * camera_.scale(), palette::night);
    canvas_.sprite(Sprite::ball, camera_.to_screen(at), 0.7F * radius_m * camera_.scale(), colour);
  }

  Canvas& canvas_;
  const Camera& camera_;
  Depth depth_;
};

/// `base` is its first body, now in `pose`.
void attach_to_base(JointPlace& place, const JointDef& def, const BodyDef& base, const Pose& pose) {
  place.axis = b2Mul(b2Rot(pose.angle_rad - to_radians(base.angle_deg)), place.axis);
  const b2Vec2 local = b2MulT(b2Rot(pose.angle_rad), place.first - pose.position);
  if (def.has_two_ends() || reaches(base.shape, local, 0.1F)) return;
  const b2Vec2 half = half_size_of(base.shape);
  const b2Vec2 inset = std::min({0.6F * half.x, 0.6F * half.y, 0.5F}) * b2Vec2(1, 1);
  const b2Vec2 nearest = b2Clamp(local, inset - half, half - inset);
  place.strut_from = pose.position + b2Mul(b2Rot(pose.angle_rad), nearest);
}

JointPlace place_between(const std::array<b2Vec2, 2>& ends, const JointDef& def) {
  return {ends[0], ends[1], b2Rot(to_radians(def.axis_deg)).GetXAxis()};
}

}  // namespace

void paint_machines(Canvas& canvas, const Camera& camera, const Simulation& simulation, float alpha,
                    Depth depth) {
  const MachinePainter painter(canvas, camera, depth);
  const Scene& scene = simulation.scene();
  for (std::size_t i = 0; i < scene.joints.size(); ++i) {
    if (!simulation.joints().holds(i)) continue;
    const JointDef& def = scene.joints[i];
    JointPlace place = place_between(simulation.joints().anchors(i, alpha), def);
    if (def.bodies[0]) {
      const Prop& base = simulation.props()[*def.bodies[0]];
      attach_to_base(place, def, *base.def, base.pose_at(alpha));
    }
    painter.joint(def, place);
  }
  for (std::size_t i = 0; i < scene.switches.size(); ++i)
    painter.switch_of(scene.switches[i], simulation.switches().is_on(i));
  const b2MouseJoint* grip = simulation.hand().grip();
  if (grip != nullptr && depth == Depth::in_front) {
    canvas.line(camera.to_screen(grip->GetAnchorB()), camera.to_screen(grip->GetTarget()), 2,
                palette::text);
  }
}

void paint_machines(Canvas& canvas, const Camera& camera, const Scene& scene, Depth depth) {
  const MachinePainter painter(canvas, camera, depth);
  for (const JointDef& def : scene.joints) {
    JointPlace place = place_between(def.anchors, def);
    if (def.bodies[0]) {
      const BodyDef& base = scene.bodies[*def.bodies[0]];
      attach_to_base(place, def, base, {base.position, to_radians(base.angle_deg)});
    }
    painter.joint(def, place);
  }
  for (const SwitchDef& def : scene.switches) painter.switch_of(def, false);
}

}  // namespace salvo
