#include "game/screens/transfer_screens.hpp"

#include <fmt/core.h>

#include <functional>
#include <memory>
#include <utility>

#include "game/profile/backup.hpp"
#include "game/screens/files_screen.hpp"
#include "game/screens/game_state.hpp"
#include "game/ui/ui.hpp"
#include "lab/report/time_words.hpp"
#include "platform/page.hpp"
#include "support/background_work.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

class TransferScreen : public MenuScreen {
 public:
  /// `job` is an Export or an Import. `finish` is called if it comes to its end, and may throw.
  template <class Job>
  TransferScreen(const char* title, std::shared_ptr<Job> job, void (*finish)(Job&, GameState&))
      : title_(title),
        finish_([job, finish](GameState& game) { finish(*job, game); }),
        work_([job](const Progress& progress) {
          progress(job->done());
          return job->step();
        }) {}

  void update(double /*elapsed_s*/, GameState& game) override {
    if (work_.running()) return;
    try {
      work_.error().empty() ? finish_(game) : game.notices.show(work_.error(), true);
    } catch (const std::runtime_error& error) {
      game.notices.show(error.what(), true);
    }
    game.screens.open<FilesScreen>();
  }

 private:
  void navigate(Navigation /*key*/, GameState& /*game*/) override {}
  void draw_panel(const GameState& /*game*/, Ui& ui) const override {
    draw_transfer(title_, work_.progress(), ui.requests);
  }

  const char* title_;
  std::function<void(GameState&)> finish_;
  BackgroundWork work_;
};

void deliver_export(Export& job, GameState& game) {
  const std::string name = fmt::format("salvo-files_{}.zip", file_timestamp());
  if (platform::page != nullptr) {
    platform::page->download(name, job.take_zip());
    return game.notices.show("Downloaded " + name);
  }
  game.notices.show("Exported everything to " +
                    add_file(exports_folder() / name, job.take_zip()).path.string());
}

void take_import(Import& job, GameState& game) {
  const Imported& imported = job.result();
  const int wins = game.profile.take_wins_of(imported.profile);
  if (imported.has_newer_settings) game.profile.set_preferences(imported.profile.preferences());

  std::string news = fmt::format("Imported {}", counted(imported.added, "file"));
  if (wins > 0) news += fmt::format(", and better results in {}", counted(wins, "level"));
  news += '.';
  if (imported.known > 0) news += fmt::format(" You had {} already.", with_commas(imported.known));
  if (imported.numbered > 0) {
    news += fmt::format(" Where the name was taken, both are kept: {} got a number.",
                        counted(imported.numbered, "imported file"));
  }
  if (imported.has_unsaved_work)
    news += " Its unsaved work will be offered when Salvo next starts.";
  game.store.when_durable(imported.written, [&game, news] { game.notices.show(news); });
}

}  // namespace

void start_export(GameState& game) {
  game.profile.save_changes();
  game.documents.autosave();
  game.sandbox.autosave(game);
  game.screens.open<TransferScreen>("Exporting your files…", std::make_shared<Export>(),
                                    deliver_export);
}

void start_import(const std::filesystem::path& zip_file, GameState& game) {
  game.screens.open<TransferScreen>("Importing your files…", std::make_shared<Import>(zip_file),
                                    take_import);
}

}  // namespace salvo
