#include "game/state/document_controller.hpp"

#include <fmt/core.h>

#include "lab/report/time_words.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo {
namespace fs = std::filesystem;
namespace {

constexpr double check_interval_s = 1;
/// A failure that lasts is shown again after this many tries.
constexpr int tries_between_reminders = 30;

}  // namespace

DocumentController::DocumentController(SharedScene scene, const fs::path& path, Profile& profile,
                                       Store& store, Hooks hooks)
    : editor_(std::move(scene)),
      file_(path, document().version()),
      profile_(profile),
      store_(store),
      hooks_(std::move(hooks)) {}

void DocumentController::when_saved_or_discarded(const std::function<void()>& proceed) {
  dismiss();
  hooks_.when_world_may_end([this, proceed] { when_document_may_go(proceed); });
}

void DocumentController::when_document_may_go(const std::function<void()>& proceed) {
  if (file_.is_saved(document())) {
    proceed();
    return;
  }
  const auto save_first = [this, proceed] {
    after_saving_ = proceed;
    save(false);
  };
  const auto discard = [this, proceed] {
    file_ = {file_.path(), document().version()};
    proceed();
  };
  question_ = {"The scene \"" + printable(scene().name) + "\" has changes that are not saved.",
               {{"Save", save_first}, {"Discard", discard}, {"Cancel", {}}}};
}

void DocumentController::open(const fs::path& path) {
  // Read once first, so that a bad file never costs the work in hand; and again after the question,
  // whose answer may have been to save over this very file.
  if (!try_to_read(path)) return;
  when_saved_or_discarded([this, path] {
    const auto opened = try_to_read(path);
    if (!opened) return;
    // It may be edited and saved, so it needs a place where that lasts.
    const fs::path kept =
        can_be_kept(path) ? path : add_file(place_among_scenes(path), opened->source).path;
    replace(*opened, kept, false);
    profile_.note_recent(fs::absolute(kept));
  });
}

std::optional<Scene> DocumentController::try_to_read(const fs::path& path) const {
  try {
    return read_scene(path);
  } catch (const InputError& error) {
    hooks_.notify(error.what(), true);
    return std::nullopt;
  }
}

void DocumentController::choose_file_to_open() {
  std::error_code ignored;
  const bool has_scenes = fs::is_directory(user_data_folder() / "scenes", ignored);
  const fs::path folder = user_data_folder() / (has_scenes ? "scenes/" : "");
  file_query_ = {false, file_.path().empty() ? folder : file_.path()};
}

void DocumentController::save(bool choose_name) {
  if (choose_name || file_.path().empty()) {
    file_query_ = {
        true, file_.path().empty() ? user_data_folder() / "scenes/my-scene.toml" : file_.path()};
  } else {
    save_to(file_.path());
  }
}

void DocumentController::save_to(fs::path path) {
  if (!can_be_kept(path)) path = place_among_scenes(path);
  std::error_code ignored;
  std::string warning;
  if (path != file_.path() && fs::exists(path, ignored)) warning += " It already exists.";
  if (path == file_.path() && (file_.changed_on_disk() || changed_elsewhere_)) {
    changed_elsewhere_ = true;
    warning += " Another program has changed it.";
  }
  if (fs::exists(path, ignored) &&
      (fs::status(path, ignored).permissions() & fs::perms::owner_write) == fs::perms::none)
    warning += " It is read-only.";
  if (would_lose_comments(document(), path)) warning += " It has comments, which would be lost.";
  if (warning.empty()) {
    write(path);
    return;
  }
  question_ = {"Replace " + shown_path(path) + "?" + warning,
               {{"Save as", [this] { save(true); }},
                {"Replace", [this, path] { write(path); }},
                {"Cancel", {}}}};
}

void DocumentController::write(const fs::path& path) {
  const auto next = std::exchange(after_saving_, {});
  const bool loses_comments = path != file_.path() && !file_.path().empty() &&
                              would_lose_comments(document(), file_.path());
  try {
    file_.save(document(), path);
  } catch (const IoError& error) {
    hooks_.notify(error.what(), true);
    return;
  }
  changed_elsewhere_ = false;
  profile_.note_recent(fs::absolute(path));

  // The autosave is the only lasting copy until the file is one, so it goes last.
  const auto backing = std::exchange(autosave_, std::make_shared<Autosave>());
  saving_ = backing;
  const std::string news =
      "Saved " + shown_path(path) +
      (loses_comments ? ", without the comments of the original, which is unchanged" : "");
  store_.when_durable({path}, [this, backing, news] {
    backing->discard();
    hooks_.notify(news, false);
  });
  if (next) next();
}

void DocumentController::follow_file(const fs::path& from, const fs::path& to) {
  if (file_.path().empty() || fs::absolute(file_.path()).lexically_normal() != from) return;
  // With no file left, it counts as unsaved.
  file_ = {to, !to.empty() && file_.is_saved(document()) ? std::optional(document().version())
                                                         : std::nullopt};
}

void DocumentController::offer_recovery() {
  offer(Autosave::claim_orphans(Autosave::Kind::scene), 0);
}

void DocumentController::offer(const Orphans& orphans, std::size_t index) {
  if (index == orphans.size()) return;
  const std::shared_ptr<Autosave>& orphan = orphans[index];
  const auto later = [this, orphans, index] { offer(orphans, index + 1); };
  const auto discard = [orphan, later] {
    orphan->discard();
    later();
  };
  const auto take = [this, orphan, left = orphans.size() - index - 1] {
    recover(orphan);
    if (left > 0)
      hooks_.notify(
          fmt::format("The next start offers the other {}.", counted(left, "unsaved scene")),
          false);
  };

  Question question{{}, {{"Recover it", take}, {"Discard it", discard}, {"Later", later}}};
  try {
    question.picture = read_scene(orphan->path());
  } catch (const InputError&) {
    // "Recover it" will say what is wrong.
  }
  const fs::path origin = orphan->origin();
  question.text =
      fmt::format("{}Salvo ended with unsaved work on {}{}, last changed on {}.",
                  orphans.size() > 1 ? fmt::format("{} of {}. ", index + 1, orphans.size()) : "",
                  question.picture ? "\"" + printable(question.picture->name) + '"' : "a scene",
                  origin.empty() ? "" : " (" + printable(origin.filename().string()) + ")",
                  orphan->last_changed());
  question_ = std::move(question);
}

void DocumentController::recover(const std::shared_ptr<Autosave>& orphan) {
  const auto recovered = try_to_read(orphan->path());
  if (!recovered) return;
  open_without_file(*recovered);
  file_ = {orphan->origin(), std::nullopt};  // So it counts as unsaved.
  changed_elsewhere_ = time_saved(file_.path()) > time_saved(orphan->path());
  // Its file becomes this run's, so the work is never without one, even on a full disk.
  std::exchange(autosave_, orphan)->discard();
}

void DocumentController::update(double elapsed_s) {
  if (const auto refusal = editor_.take_refusal()) hooks_.notify("Not done. " + *refusal, true);
  since_check_s_ += elapsed_s;
  if (since_check_s_ < check_interval_s) return;
  since_check_s_ = 0;
  autosave_and_notify();
  if (file_.changed_on_disk()) reload();
}

std::optional<std::string> DocumentController::autosave() {
  try {
    // Text that is still being typed is only in the draft.
    const auto draft = editor_.awaits_commit() ? document().draft_text() : std::nullopt;
    if (!draft && file_.is_saved(document())) {
      autosave_->discard();
    } else {
      autosave_->keep(draft ? *draft : document().text(),
                      file_.path().empty() ? "" : fs::absolute(file_.path()));
    }
    return std::nullopt;
  } catch (const IoError& error) {
    return std::string("Your edits are not autosaved: ") + error.what() + ".";
  }
}

void DocumentController::autosave_and_notify() {
  if (const auto failure = autosave()) {
    if (failed_autosaves_++ % tries_between_reminders == 0)
      hooks_.notify(*failure + " Salvo keeps trying; Ctrl+Shift+S saves them elsewhere.", true);
  } else if (std::exchange(failed_autosaves_, 0) > 0 && !file_.is_saved(document())) {
    hooks_.notify("Your edits are autosaved again.", false);
  }
}

void DocumentController::reload() {
  changed_elsewhere_ = true;
  if (!file_.is_saved(document())) {
    hooks_.notify(file_.path().string() +
                      " changed on disk. It was not reloaded, because you have unsaved edits.",
                  true);
    return;
  }
  const fs::path path = file_.path();
  const auto changed = try_to_read(path);
  if (!changed) return;
  hooks_.when_world_may_end([this, path, scene = *changed] {
    replace(scene, path, true);
    hooks_.notify("Reloaded " + path.string(), false);
  });
  if (changed_elsewhere_) hooks_.notify(path.string() + " changed on disk.", false);
}

void DocumentController::replace(const Scene& scene, const fs::path& path, bool reloaded) {
  set_document(scene, path);
  hooks_.replaced(reloaded);
}

void DocumentController::set_document(const Scene& scene, const fs::path& path) {
  auto clipboard = editor_.clipboard;
  editor_ = Editor(scene);
  editor_.clipboard = std::move(clipboard);
  file_ = {path, document().version()};
  saving_.reset();
  changed_elsewhere_ = false;
}

void DocumentController::dismiss() {
  question_.reset();
  file_query_.reset();
  after_saving_ = {};
}

void DocumentController::answer(std::size_t choice) {
  const auto act = std::exchange(question_, std::nullopt)->choices.at(choice).second;
  act ? act() : dismiss();
}

void DocumentController::save_as(const fs::path& path) {
  file_query_.reset();
  save_to(path);
}

std::string DocumentController::title() const {
  const char* state_of_file = saving_.expired() ? "" : " (saving…)";
  return (file_.path().empty() ? scene().name : file_.path().filename().string()) +
         (file_.is_saved(document()) ? state_of_file : " (unsaved)");
}

}  // namespace salvo
