#include "game/editor/document.hpp"

#include <utility>

#include "game/editor/refusals.hpp"
#include "support/errors.hpp"
#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {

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

Document::Document(SharedScene scene) : scene_(std::move(scene)) {
  revert();
}

std::optional<std::string> Document::commit() {
  if (untouched_text_.empty()) untouched_text_ = to_toml(with_grids_expanded(scene()));
  std::string text = to_toml(draft_);
  if (text == untouched_text_) return std::nullopt;
  try {
    if (text.size() > max_scene_file_bytes)
      throw InputError(": the scene would be past the limit of 16 MB.");
    become(std::make_shared<const Scene>(parse_scene(text, "", {.materials = scene_->materials})),
           earlier_);
  } catch (const InputError& error) {
    revert();
    return in_editors_words(error.what());
  }
  if (earlier_.size() > max_undo_steps) earlier_.pop_front();
  later_.clear();
  revert();
  untouched_text_ = std::move(text);
  return std::nullopt;
}

std::optional<std::string> Document::draft_source() const {
  try {
    return parse_scene(to_toml(draft_), "", {.materials = scene_->materials}).source;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void Document::revert() {
  draft_ = with_grids_expanded(scene());
  untouched_text_.clear();
}

void Document::undo() {
  step(earlier_, later_);
}

void Document::redo() {
  step(later_, earlier_);
}

void Document::become(SharedScene scene, Versions& keep_present_in) {
  keep_present_in.push_back({{scene->source, scene_->source}, scene_->name, scene_->armoury});
  previous_ = std::exchange(scene_, std::move(scene));
}

void Document::step(Versions& from, Versions& to) {
  if (!from.empty()) {
    const Version& version = from.back();
    std::string source = version.source.text(scene_->source);
    if (source == previous_->source && version.armoury == previous_->armoury &&
        version.name == previous_->name) {
      become(previous_, to);
    } else {
      Scene restored = parse_scene(std::move(source), "", {version.armoury, scene_->materials});
      restored.name = version.name;
      become(std::make_shared<const Scene>(std::move(restored)), to);
    }
    from.pop_back();
  }
  revert();
}

std::size_t Document::history_bytes() const {
  std::size_t bytes = 0;
  for (const Versions* versions : {&earlier_, &later_}) {
    for (const Version& version : *versions) {
      bytes += sizeof version + version.source.memory_bytes() + version.name.capacity() +
               version.armoury.capacity();
    }
  }
  return bytes;
}

}  // namespace salvo
