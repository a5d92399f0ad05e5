#pragma once

#include <deque>
#include <optional>
#include <string>

#include "scene/scene.hpp"

namespace salvo {

/// A scene being edited, and its history.
///
/// Edits are made to a draft, and commit() puts that through the writer and the reader. So the
/// scene is always exactly what its file would give, and the reader's checks are the editor's
/// checks.
class Document {
 public:
  static constexpr std::size_t max_undo_steps = 200;

  explicit Document(Scene scene);

  /// Its `source` is the text to save.
  [[nodiscard]] const Scene& scene() const { return history_[current_]; }
  /// The scene with each copy in a grid as a body of its own, and any change not yet committed.
  [[nodiscard]] Scene& draft() { return draft_; }
  [[nodiscard]] const Scene& draft() const { return draft_; }

  /// Makes the draft one undo step, if it differs. If it is no valid scene, reverts and says why.
  std::optional<std::string> commit();
  void revert();
  void undo();
  void redo();
  [[nodiscard]] bool can_undo() const { return current_ > 0; }
  [[nodiscard]] bool can_redo() const { return current_ + 1 < history_.size(); }

 private:
  std::deque<Scene> history_;
  std::size_t current_ = 0;
  Scene draft_;
  std::string untouched_text_;  ///< What the draft writes as while it has no change; empty if not
                                ///< yet known.
};

}  // namespace salvo
