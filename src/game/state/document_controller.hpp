#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/editor/autosave.hpp"
#include "game/editor/editor.hpp"
#include "game/editor/scene_file.hpp"
#include "game/profile/profile.hpp"
#include "game/profile/store.hpp"
#include "support/locations.hpp"

namespace salvo {

/// The scene as a document: opening, saving, reloading and recovering it, and never losing work
/// without asking.
class DocumentController {
 public:
  struct Hooks {
    /// Another scene has been put in the editor. `reloaded` means the same file, changed on disk.
    std::function<void(bool reloaded)> replaced;
    std::function<void(std::string text, bool is_error)> notify;
    /// Calls `proceed` once nothing of worth would be lost with the running world.
    std::function<void(const std::function<void()>& proceed)> when_world_may_end =
        [](const auto& proceed) { proceed(); };
  };

  struct Question {
    std::string text;
    /// Each button's label and what it does. One that does nothing cancels.
    std::vector<std::pair<const char*, std::function<void()>>> choices;
    std::optional<Scene> picture = {};
  };
  /// A file that the user is asked to name.
  struct FileQuery {
    bool saving;
    std::filesystem::path suggestion;
  };

  /// `path` is the scene's file, or empty if it has none of the user's own.
  DocumentController(SharedScene scene, const std::filesystem::path& path, Profile& profile,
                     Store& store, Hooks hooks);

  /// Does `proceed` now if there is no unsaved work, and otherwise once the user has dealt with it.
  void when_saved_or_discarded(const std::function<void()>& proceed);
  /// Takes a scene that has no file of the user's, such as a shipped one.
  void open_without_file(const Scene& scene) { replace(scene, {}, false); }
  /// Likewise, for one that is being played already.
  void adopt(const Scene& scene) { set_document(scene, {}); }
  void open(const std::filesystem::path& path);
  void choose_file_to_open();
  /// Likewise, starting where exports are put.
  void choose_export_to_open() { file_query_ = {false, exports_folder() / ""}; }
  void save(bool choose_name);
  /// Its file has been renamed to `to`, or deleted if that is empty. Any other file is passed over.
  void follow_file(const std::filesystem::path& from, const std::filesystem::path& to);

  /// Offers each scene that crashed runs have left, if there are any.
  void offer_recovery();

  /// Once a frame.
  void update(double elapsed_s);
  /// Keeps unsaved work for the next start, and otherwise removes the autosave. Gives the reason
  /// if it could not.
  std::optional<std::string> autosave();

  [[nodiscard]] bool is_asking() const { return question_ || file_query_; }
  [[nodiscard]] const std::optional<Question>& question() const { return question_; }
  [[nodiscard]] const std::optional<FileQuery>& file_query() const { return file_query_; }
  /// In place of any other.
  void ask(Question question) {
    dismiss();
    question_ = std::move(question);
  }
  /// Precondition: there is a question().
  void answer(std::size_t choice);
  /// The answer to a file_query() for saving. One for opening ends with open() or dismiss().
  void save_as(const std::filesystem::path& path);
  /// Cancels either.
  void dismiss();

  [[nodiscard]] Editor& editor() { return editor_; }
  [[nodiscard]] const Editor& editor() const { return editor_; }
  [[nodiscard]] const Document& document() const { return editor_.document(); }
  [[nodiscard]] const Scene& scene() const { return editor_.document().scene(); }
  [[nodiscard]] std::string title() const;
  /// Whether it has a file, or has been edited, unlike a shipped scene or one from a link.
  [[nodiscard]] bool is_players_own() const {
    return !file_.path().empty() || !file_.is_saved(document());
  }

 private:
  void when_document_may_go(const std::function<void()>& proceed);
  void replace(const Scene& scene, const std::filesystem::path& path, bool reloaded);
  void set_document(const Scene& scene, const std::filesystem::path& path);
  /// Tells the user why, if it cannot.
  [[nodiscard]] std::optional<Scene> try_to_read(const std::filesystem::path& path) const;
  using Orphans = std::vector<std::shared_ptr<Autosave>>;
  void offer(const Orphans& orphans, std::size_t index);
  void recover(const std::shared_ptr<Autosave>& orphan);
  void autosave_and_notify();
  void reload();
  void save_to(std::filesystem::path path);
  void write(const std::filesystem::path& path);

  Editor editor_;
  SceneFile file_;
  Profile& profile_;
  Store& store_;
  Hooks hooks_;
  std::optional<Question> question_;
  std::optional<FileQuery> file_query_;
  std::function<void()> after_saving_;
  bool changed_elsewhere_ = false;  ///< The file has changes that were not loaded.
  std::shared_ptr<Autosave> autosave_ = std::make_shared<Autosave>();
  /// Alive while the latest save is not yet durable.
  std::weak_ptr<Autosave> saving_;
  int failed_autosaves_ = 0;  ///< In a row.
  double since_check_s_ = 0;
};

}  // namespace salvo
