#include "editor/document.hpp"

#include "scene/scene_reader.hpp"
#include "scene/scene_writer.hpp"
#include "support/errors.hpp"

namespace salvo {
namespace {

Scene with_grids_expanded(Scene scene) {
  std::vector<BodyDef> singles;
  for (const BodyDef& body : scene.bodies) {
    for (std::size_t copy = 0; copy < body.copies(); ++copy) {
      BodyDef& single = singles.emplace_back(body);
      single.position = body.position_of(copy);
      single.grid_count = {1, 1};
    }
  }
  scene.bodies = std::move(singles);
  return scene;
}

}  // namespace

Document::Document(Scene scene) : history_{std::move(scene)} {
  revert();
}

std::optional<std::string> Document::commit() {
  if (untouched_text_.empty()) untouched_text_ = to_toml(with_grids_expanded(scene()));
  std::string text = to_toml(draft_);
  if (text == untouched_text_) return std::nullopt;
  try {
    if (text.size() > max_scene_file_bytes)
      throw InputError(": the scene would be past the limit of 16 MB.");
    Scene edited = parse_scene(text, "");
    history_.resize(current_ + 1);
    history_.push_back(std::move(edited));
  } catch (const InputError& error) {
    revert();
    const std::string_view message = error.what();
    return std::string(
        message.substr(message.find(": ") + 2));  // Its line would mean nothing here.
  }
  if (history_.size() > max_undo_steps + 1) history_.pop_front();
  current_ = history_.size() - 1;
  revert();
  untouched_text_ = std::move(text);
  return std::nullopt;
}

void Document::revert() {
  draft_ = with_grids_expanded(scene());
  untouched_text_.clear();
}

void Document::undo() {
  if (can_undo()) --current_;
  revert();
}

void Document::redo() {
  if (can_redo()) ++current_;
  revert();
}

}  // namespace salvo
