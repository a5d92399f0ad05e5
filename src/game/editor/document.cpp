#include "game/editor/document.hpp"

#include "world/scene/scene_reader.hpp"
#include "world/scene/scene_writer.hpp"
#include "world/scene/shipped.hpp"
#include "world/scene/validation.hpp"

namespace salvo {
namespace {

Scene without_long_lists(Scene scene) {
  scene.bodies = std::vector<BodyDef>();
  scene.joints = std::vector<JointDef>();
  scene.emitters = std::vector<EmitterDef>();
  scene.fills = std::vector<FillDef>();
  scene.grounds = std::vector<GroundDef>();
  return scene;
}

/// Only a scene that may be near the limit is written out to see.
bool is_too_long_to_save(const Scene& scene, std::size_t opened_bytes) {
  constexpr std::size_t most_bytes_a_table = 500;
  constexpr std::size_t most_bytes_a_corner = 40;
  std::size_t bytes =
      2 * opened_bytes + megabyte +
      most_bytes_a_table * (scene.bodies.size() + scene.joints.size() + scene.emitters.size());
  for (const BodyDef& body : scene.bodies)
    bytes += most_bytes_a_corner * corners_of(body.shape).size();
  return bytes > max_scene_file_bytes && to_toml(scene).size() > max_scene_file_bytes;
}

}  // namespace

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

Document::Document(SharedScene scene)
    : opened_(std::move(scene)), committed_(with_grids_expanded(*opened_)) {
  committed_.source.clear();
  add_shipped_kinds(committed_);
  rest_ = std::make_shared<const Scene>(without_long_lists(committed_));
  revert();
}

const std::string& Document::text() const {
  if (text_.empty()) text_ = text_of(scene());
  return text_;
}

SharedScene Document::scene_to_play() const {
  if (version_ == 0) return opened_;
  return std::make_shared<const Scene>(parse_scene(text(), "", assets_of(committed_)));
}

std::optional<std::string> Document::commit() {
  if (draft_ == committed_) return std::nullopt;
  const std::vector<Fault> faults = validate(draft_);
  if (!faults.empty() || is_too_long_to_save(draft_, opened_->source.size())) {
    revert();
    return faults.empty() ? "The scene would be past the limit of 16 MB."
                          : faults.front().in_editors_words();
  }
  keep_draft(++latest_version_, earlier_);
  if (earlier_.size() > max_undo_steps) earlier_.pop_front();
  later_.clear();
  return std::nullopt;
}

std::optional<std::string> Document::draft_text() const {
  return validate(draft_).empty() ? std::optional(to_toml(draft_)) : std::nullopt;
}

void Document::keep_draft(std::uint64_t number, Versions& keep_present_in) {
  keep_present_in.push_back({std::exchange(version_, number),
                             rest_,
                             {draft_.bodies, committed_.bodies},
                             {draft_.joints, committed_.joints},
                             {draft_.emitters, committed_.emitters},
                             {draft_.fills, committed_.fills},
                             {draft_.grounds, committed_.grounds}});
  if (Scene rest = without_long_lists(draft_); rest != *rest_)
    rest_ = std::make_shared<const Scene>(std::move(rest));
  committed_ = draft_;
  text_.clear();
}

void Document::step(Versions& from, Versions& to) {
  if (from.empty()) return revert();
  const Version& version = from.back();
  draft_ = *version.rest;
  draft_.bodies = version.bodies.applied_to(committed_.bodies);
  draft_.joints = version.joints.applied_to(committed_.joints);
  draft_.emitters = version.emitters.applied_to(committed_.emitters);
  draft_.fills = version.fills.applied_to(committed_.fills);
  draft_.grounds = version.grounds.applied_to(committed_.grounds);
  keep_draft(version.number, to);
  from.pop_back();
}

std::size_t Document::history_bytes() const {
  std::size_t bytes = 0;
  for (const Versions* versions : {&earlier_, &later_}) {
    for (const Version& version : *versions) {
      bytes += sizeof version + version.bodies.memory_bytes() + version.joints.memory_bytes() +
               version.emitters.memory_bytes() + version.fills.memory_bytes() +
               version.grounds.memory_bytes();
      if (version.rest != rest_)
        bytes += sizeof(Scene) + version.rest->projectiles.size() * sizeof(ProjectileDef);
    }
  }
  return bytes;
}

}  // namespace salvo
