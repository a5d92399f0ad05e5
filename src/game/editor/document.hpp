#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "game/editor/text_delta.hpp"
#include "world/scene/shared_scene.hpp"

namespace salvo {

/// With each copy in a grid as a body of its own.
Scene with_grids_expanded(Scene scene);

/// A scene being edited, and its history.
///
/// Edits are made to a draft, and commit() puts that through the writer and the reader. So the
/// scene is always exactly what its file would give, and the reader's checks are the editor's
/// checks. Every version has the materials of the first.
class Document {
 public:
  static constexpr std::size_t max_undo_steps = 200;

  explicit Document(SharedScene scene);
  explicit Document(Scene scene) : Document(std::make_shared<const Scene>(std::move(scene))) {}

  /// Its `source` is the text to save.
  [[nodiscard]] const Scene& scene() const { return *scene_; }
  /// For a session to play, without a copy. An edit makes a new scene and leaves this one as it is.
  [[nodiscard]] const SharedScene& shared_scene() const { return scene_; }
  /// The scene with each copy in a grid as a body of its own, and any change not yet committed.
  [[nodiscard]] Scene& draft() { return draft_; }
  [[nodiscard]] const Scene& draft() const { return draft_; }

  /// Makes the draft one undo step, if it differs. If it is no valid scene, reverts and says why.
  std::optional<std::string> commit();
  /// What commit() would give as the scene's source, if the draft is a valid scene.
  [[nodiscard]] std::optional<std::string> draft_source() const;
  void revert();
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !later_.empty(); }
  /// The memory that grows with the number of steps.
  [[nodiscard]] std::size_t history_bytes() const;

 private:
  /// A version of the scene, as it differs from its neighbour on the side of the present one.
  struct Version {
    TextDelta source;
    std::string name;  ///< Which may have come from its file's name.
    std::string armoury;
  };
  /// The nearest is at the back.
  using Versions = std::deque<Version>;

  void become(SharedScene scene, Versions& keep_present_in);
  void step(Versions& from, Versions& to);

  SharedScene scene_;
  /// The version last left, whole, so that taking back one step need not read the scene again.
  SharedScene previous_;
  Versions earlier_;
  Versions later_;
  Scene draft_;
  std::string untouched_text_;  ///< What the draft writes as while it has no change; empty if not
                                ///< yet known.
};

}  // namespace salvo
