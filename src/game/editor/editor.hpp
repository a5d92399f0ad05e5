#pragma once

#include <memory>
#include <utility>

#include "game/editor/document.hpp"
#include "game/editor/drawing.hpp"
#include "game/editor/moving.hpp"

namespace salvo {

struct Pointer {
  enum class Phase : std::uint8_t { press, move, release };

  Phase phase;
  b2Vec2 point;
  float slack_m = 0.2F;  ///< How near counts as on something: a few pixels, at the camera's zoom.
  bool shift = false;
};

/// What was copied, in its scene as that then was.
struct Clipping {
  Scene scene;
  Selection selection;
};

/// Turns pointer gestures into edits. From a press to its release is one undo step.
class Editor {
 public:
  static constexpr float grid_m = 0.5F;

  explicit Editor(SharedScene scene) : document_(std::move(scene)) {}
  explicit Editor(Scene scene) : document_(std::move(scene)) {}

  void handle(const Pointer& pointer);
  void choose(Tool tool);
  void close_polygon();
  /// Drops the gesture in progress, or else the selection.
  void cancel();
  void select_all();
  void select(Selection selection);
  void copy();
  /// With its middle at `point`, or else beside where it was copied.
  void paste(std::optional<b2Vec2> point);
  void duplicate();
  void nudge(b2Vec2 shift);
  void mirror();
  /// Or takes them out of their group, if they are one.
  void group();
  void erase();
  void undo();
  void redo();
  /// For changing the draft directly. All changes until the next commit() are one undo step.
  Scene& change_draft();
  void commit();

  [[nodiscard]] Document& document() { return document_; }
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  [[nodiscard]] Tool tool() const { return tool_; }
  [[nodiscard]] bool awaits_commit() const { return awaits_commit_; }
  /// The joint that is being placed, or that a click at `point` would place.
  [[nodiscard]] std::optional<JointDef> coming_joint(b2Vec2 point, float slack_m) const;
  /// Where the pointer has been since a press with a tool that adds something.
  [[nodiscard]] std::span<const b2Vec2> path() const {
    return gesture_ == Gesture::draw ? std::span(path_) : std::span<const b2Vec2>();
  }
  /// The region being dragged out to select, and the corners of a polygon so far.
  [[nodiscard]] std::optional<b2AABB> marquee() const;
  [[nodiscard]] const std::vector<b2Vec2>& outline() const { return outline_; }
  /// Where to drag the selection to resize it, and to turn it. Precondition: there is one.
  [[nodiscard]] std::array<b2Vec2, 2> handles(float slack_m) const;
  /// Why the last edit was refused, if it was.
  std::optional<std::string> take_refusal() { return std::exchange(refusal_, std::nullopt); }

  Brush brush;
  bool snap = true;  ///< To the grid, and onto surfaces.
  std::shared_ptr<const Clipping> clipboard;

 private:
  enum class Gesture : std::uint8_t { none, draw, marquee, move, resize, turn };

  void press(const Pointer& pointer);
  void press_to_select(const Pointer& pointer);
  void preview(bool is_final);
  void finish_gesture();
  void add_copy(const Clipping& clipping, std::optional<b2Vec2> point);
  void move_selection(const Motion& motion);
  [[nodiscard]] bool can_change_selection() const {
    return !selection_.empty() && gesture_ == Gesture::none;
  }
  [[nodiscard]] Stroke stroke_along(std::span<const b2Vec2> path, float slack_m) const;
  [[nodiscard]] Motion motion(const b2AABB& box) const;
  [[nodiscard]] b2Vec2 snapped(b2Vec2 point) const;

  Document document_;
  Selection selection_;
  Tool tool_ = Tool::select;
  Gesture gesture_ = Gesture::none;
  Scene before_;              ///< The draft at the start of the gesture.
  std::vector<b2Vec2> path_;  ///< Of the gesture. One point while it is still a click.
  float slack_m_ = 0;
  std::vector<b2Vec2> outline_;
  std::optional<std::string> refusal_;
  bool awaits_commit_ = false;
};

}  // namespace salvo
