#include "game/editor/editor.hpp"

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "game/editor/copying.hpp"
#include "game/editor/resting.hpp"

namespace salvo {
namespace {

constexpr float snap_deg = 15;
/// Less than a step of the grid, so that things can still be left in the air.
constexpr float surface_snap_m = 0.3F;

}  // namespace

void Editor::handle(const Pointer& pointer) {
  if (pointer.phase == Pointer::Phase::press) press(pointer);
  if (gesture_ == Gesture::none) return;
  // A click that wobbles by a pixel is still a click.
  if (b2Distance(pointer.point, path_.back()) > (path_.size() == 1 ? pointer.slack_m / 2 : 0))
    path_.push_back(pointer.point);
  preview(pointer.phase == Pointer::Phase::release);
  if (pointer.phase == Pointer::Phase::release) finish_gesture();
}

void Editor::press(const Pointer& pointer) {
  if (gesture_ != Gesture::none) cancel();
  path_ = {pointer.point};
  slack_m_ = pointer.slack_m;
  if (tool_ == Tool::polygon) {
    const b2Vec2 corner = snapped(pointer.point);
    const bool closes =
        outline_.size() >= 3 && b2Distance(corner, outline_.front()) <= 2 * slack_m_;
    if (!closes && (outline_.empty() || corner != outline_.back())) outline_.push_back(corner);
    if (closes || outline_.size() == Freeform::max_corners) close_polygon();
    return;
  }
  before_ = document_.draft();
  gesture_ = Gesture::draw;
  if (tool_ == Tool::select) press_to_select(pointer);
}

void Editor::press_to_select(const Pointer& pointer) {
  if (!selection_.empty()) {
    const auto [resize, turn] = handles(slack_m_);
    const float to_resize_m = b2Distance(pointer.point, resize);
    const float to_turn_m = b2Distance(pointer.point, turn);
    gesture_ = to_resize_m < to_turn_m ? Gesture::resize : Gesture::turn;
    if (std::min(to_resize_m, to_turn_m) <= 2 * slack_m_) return;
  }
  const auto item = item_at(before_, pointer.point, slack_m_);
  gesture_ = item ? Gesture::move : Gesture::marquee;
  Selection picked = item ? with_groups(before_, {*item}) : Selection();
  if (item && selection_.contains(*item)) {
    if (!pointer.shift) return;
    for (const Item member : picked) selection_.erase(member);
    gesture_ = Gesture::none;
    return;
  }
  if (!pointer.shift) selection_.clear();
  selection_.merge(picked);
}

void Editor::preview(bool is_final) {
  if (gesture_ == Gesture::marquee || (gesture_ != Gesture::draw && path_.size() == 1)) return;
  if (tool_ == Tool::freehand && !is_final) return;  // Until then it is only a line.
  Scene& draft = document_.draft() = before_;
  if (gesture_ == Gesture::draw) {
    draw_with(tool_, stroke_along(path_, slack_m_), brush, draft);
    keep_in_frame(draft, items_added(before_, draft));
    return;
  }
  move_items(draft, selection_, motion(box_of(before_, selection_)));
  if (snap && gesture_ == Gesture::move) rest_on_surface(draft, selection_, surface_snap_m);
  keep_in_frame(draft, selection_);
}

void Editor::finish_gesture() {
  if (const auto region = marquee())
    selection_.merge(with_groups(before_, items_in(before_, *region)));
  const bool edited =
      gesture_ == Gesture::draw || (gesture_ != Gesture::marquee && path_.size() > 1);
  // So that its settings, and what it joins, are shown at once.
  if (gesture_ == Gesture::draw) {
    selection_ = tool_ == Tool::cannon ? Selection{{Item::Type::cannon, 0}}
                                       : items_added(before_, document_.draft());
  }
  gesture_ = Gesture::none;
  if (edited) commit();
  if (!edited || !selection_.empty() || refusal_) return;
  if (tool_ == Tool::bucket)
    refusal_ = "Nothing there would hold it. Click in a hollow, or above one.";
  if (tool_ == Tool::thruster)
    refusal_ = "A thruster needs a body to push. Start on one whose Kind is dynamic.";
}

Stroke Editor::stroke_along(std::span<const b2Vec2> path, float slack_m) const {
  return {path, snapped(path.front()), snapped(path.back()), slack_m, snap};
}

Motion Editor::motion(const b2AABB& box) const {
  const b2Vec2 drag = snapped(path_.back() - path_.front());
  if (gesture_ == Gesture::move) return {.shift = drag};
  if (gesture_ == Gesture::resize) {
    const b2Vec2 size = b2Max(2 * box.GetExtents(), b2Vec2(0.01F, 0.01F));
    return {.pivot = box.lowerBound,
            .scale = b2Max({1 + drag.x / size.x, 1 + drag.y / size.y}, b2Vec2(0, 0))};
  }
  const b2Vec2 a = path_.front() - box.GetCenter();
  const b2Vec2 b = path_.back() - box.GetCenter();
  const float step_deg = snap ? snap_deg : 0.1F;
  return {.pivot = box.GetCenter(),
          .turn_deg =
              step_deg * std::round(std::atan2(b2Cross(a, b), b2Dot(a, b)) / to_radians(step_deg))};
}

b2Vec2 Editor::snapped(b2Vec2 point) const {
  const float per_m = snap ? 1 / grid_m : 100;
  return {std::round(point.x * per_m) / per_m, std::round(point.y * per_m) / per_m};
}

void Editor::choose(Tool tool) {
  cancel();
  selection_.clear();
  tool_ = tool;
}

void Editor::close_polygon() {
  const std::vector<b2Vec2> corners = std::exchange(outline_, {});
  if (corners.empty()) return;
  Scene& draft = document_.draft();
  selection_ = {{Item::Type::body, draft.bodies.size()}};
  add_outline(draft, brush, corners);
  if (snap) rest_on_surface(draft, selection_, surface_snap_m);
  keep_in_frame(draft, selection_);
  commit();
}

void Editor::cancel() {
  if (gesture_ == Gesture::none && outline_.empty()) selection_.clear();
  if (std::exchange(gesture_, Gesture::none) != Gesture::none) document_.revert();
  outline_.clear();
}

void Editor::select(Selection selection) {
  choose(Tool::select);
  selection_ = std::move(selection);
}

void Editor::select_all() {
  cancel();
  select(items_in(document_.draft(), {{-b2_maxFloat, -b2_maxFloat}, {b2_maxFloat, b2_maxFloat}}));
}

void Editor::copy() {
  if (can_change_selection())
    clipboard = std::make_shared<const Clipping>(Clipping{document_.draft(), selection_});
}

void Editor::paste(std::optional<b2Vec2> point) {
  if (clipboard && gesture_ == Gesture::none) add_copy(*clipboard, point);
}

void Editor::duplicate() {
  if (can_change_selection()) add_copy({document_.draft(), selection_}, std::nullopt);
}

void Editor::add_copy(const Clipping& clipping, std::optional<b2Vec2> point) {
  Scene& draft = document_.draft();
  select(copy_items(clipping.scene, clipping.selection, draft));
  if (selection_.empty()) return;
  const b2AABB box = box_of(draft, selection_);
  const b2Vec2 beside(std::ceil(2 * box.GetExtents().x / grid_m + 0.5F) * grid_m, 0);
  move_items(draft, selection_, {.shift = point ? snapped(*point - box.GetCenter()) : beside});
  if (snap && point) rest_on_surface(draft, selection_, surface_snap_m);
  keep_in_frame(draft, selection_);
  commit();
}

void Editor::nudge(b2Vec2 shift) {
  if (can_change_selection()) move_selection({.shift = shift});
}

void Editor::mirror() {
  if (can_change_selection())
    move_selection({.pivot = box_of(document_.draft(), selection_).GetCenter(), .mirrors = true});
}

void Editor::move_selection(const Motion& motion) {
  move_items(document_.draft(), selection_, motion);
  keep_in_frame(document_.draft(), selection_);
  commit();
}

void Editor::group() {
  if (!can_change_selection()) return;
  Scene& draft = document_.draft();
  const std::uint32_t group = is_a_group(draft, selection_) ? 0 : unused_group(draft);
  for (const Item item : selection_) {
    if (item.type == Item::Type::body) draft.bodies[item.index].group = group;
  }
  commit();
}

void Editor::erase() {
  if (gesture_ != Gesture::none) return;
  erase_items(document_.draft(), std::exchange(selection_, {}));
  commit();
}

void Editor::undo() {
  choose(tool_);
  document_.undo();
}

void Editor::redo() {
  choose(tool_);
  document_.redo();
}

Scene& Editor::change_draft() {
  awaits_commit_ = true;
  return document_.draft();
}

void Editor::commit() {
  awaits_commit_ = false;
  refusal_ = document_.commit();
  if (!refusal_) return;
  // Both may name things that the revert took away.
  gesture_ = Gesture::none;
  std::erase_if(selection_, [this](Item item) { return !exists(document_.draft(), item); });
}

std::optional<JointDef> Editor::coming_joint(b2Vec2 point, float slack_m) const {
  if (gesture_ == Gesture::draw)
    return joint_drawn_with(tool_, stroke_along(path_, slack_m_), before_);
  return joint_drawn_with(tool_, stroke_along({&point, 1}, slack_m), document_.draft());
}

std::optional<b2AABB> Editor::marquee() const {
  if (gesture_ != Gesture::marquee) return std::nullopt;
  return box_between(path_.front(), path_.back());
}

std::array<b2Vec2, 2> Editor::handles(float slack_m) const {
  const b2AABB box = box_of(document_.draft(), selection_);
  return {box.upperBound + slack_m * b2Vec2(2, 2),
          b2Vec2(box.GetCenter().x, box.upperBound.y + 7 * slack_m)};
}

}  // namespace salvo
