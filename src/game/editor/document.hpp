#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>

#include "game/editor/list_delta.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

/// With each copy in a grid as a body of its own.
Scene with_grids_expanded(Scene scene);

/// A scene being edited, and its history. Edits are made to a draft, and commit() validates that
/// and keeps it. No text is written or read until the scene is saved or played.
class Document {
 public:
  static constexpr std::size_t max_undo_steps = 200;

  explicit Document(SharedScene scene);
  explicit Document(Scene scene) : Document(std::make_shared<const Scene>(std::move(scene))) {}

  /// The scene as it was opened, or else as it was last committed.
  [[nodiscard]] const Scene& scene() const { return version_ == 0 ? *opened_ : committed_; }
  /// 0 as opened. Each edit makes a new number, and undoing it brings back the old one.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  /// The text to save. Until the first edit, that is the text that was opened.
  [[nodiscard]] const std::string& text() const;
  /// The scene as that text gives it, so that what is played is what a file or a replay would play.
  [[nodiscard]] SharedScene scene_to_play() const;

  /// The scene with its grids expanded, every shipped kind, and any change not yet committed.
  [[nodiscard]] Scene& draft() { return draft_; }
  [[nodiscard]] const Scene& draft() const { return draft_; }
  /// Makes the draft one undo step, if it differs. If it is no valid scene, reverts and says why.
  std::optional<std::string> commit();
  /// What text() would be after a commit, if the draft is a valid scene.
  [[nodiscard]] std::optional<std::string> draft_text() const;
  void revert() { draft_ = committed_; }

  void undo() { step(earlier_, later_); }
  void redo() { step(later_, earlier_); }
  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !later_.empty(); }
  /// About the memory that grows with the number of steps.
  [[nodiscard]] std::size_t history_bytes() const;

 private:
  /// A version of the scene. Its long lists are kept as they differ from those of its neighbour on
  /// the side of the present one.
  struct Version {
    std::uint64_t number;
    SharedScene rest;  ///< All but those lists. Versions that agree in it share one.
    ListDelta<BodyDef> bodies;
    ListDelta<JointDef> joints;
    ListDelta<EmitterDef> emitters;
    ListDelta<FillDef> fills;
    ListDelta<GroundDef> grounds;
  };
  /// The nearest is at the back.
  using Versions = std::deque<Version>;

  /// Makes the draft the committed scene.
  void keep_draft(std::uint64_t number, Versions& keep_present_in);
  void step(Versions& from, Versions& to);

  SharedScene opened_;
  Scene committed_;
  Scene draft_;
  SharedScene rest_;  ///< Of `committed_`.
  std::uint64_t version_ = 0;
  std::uint64_t latest_version_ = 0;
  Versions earlier_;
  Versions later_;
  mutable std::string text_;  ///< Empty until it is asked for.
};

}  // namespace salvo
