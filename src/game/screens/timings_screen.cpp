#include "game/screens/timings_screen.hpp"

#include <SDL_misc.h>
#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>
#include <cctype>
#include <string>
#include <utility>
#include <vector>

#include "game/screens/game_state.hpp"
#include "game/screens/opening.hpp"
#include "game/screens/page_traffic.hpp"
#include "game/ui/menu_panels.hpp"
#include "game/ui/ui.hpp"
#include "lab/report/time_words.hpp"
#include "platform/page.hpp"
#include "platform/paths.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/output_kinds.hpp"
#include "support/text.hpp"

namespace salvo {

TimingsScreen::TimingsScreen(std::filesystem::path log)
    : Screen(Layer::menu), view_{.log = std::move(log)} {
  start_reading();
}

TimingsScreen::TimingsScreen() : Screen(Layer::menu), just_recorded_(true) {}

bool TimingsScreen::handle(const Request& request, GameState& game) {
  if (is(request, AppAction::toggle_recording)) {
    game.screens.close(layer());  // The world stands still behind the card.
    return false;
  }
  if (is(request, EditAction::copy)) {
    carry_out({CopyTimings{}}, game);
    return true;
  }
  if (is(request, FileAction::save_scene) && platform::page != nullptr) {
    download_file(view_.log, game);
    return true;
  }
  if (const auto* file = std::get_if<OpenFile>(&request)) {
    if (!view_.card || view_.tab != TimingsTab::compare) return false;
    carry_out({CompareWith{file->path}}, game);
    return true;
  }
  return dispatch(
      request, [&](Navigation key) { navigate(key, game); },
      [&](const TimingsRequest& choice) { carry_out(choice, game); });
}

void TimingsScreen::navigate(Navigation key, GameState& game) {
  if (key == Navigation::back || (key == Navigation::confirm && !view_.card && !view_.progress))
    game.screens.close(layer());
  if (!view_.card) return;
  if (key != Navigation::confirm) view_.shows_details = true;
  const std::vector<TimingsTab> tabs = view_.tabs();
  const auto tab = std::find(tabs.begin(), tabs.end(), view_.tab);
  if (key == Navigation::left && tab != tabs.begin()) view_.tab = *(tab - 1);
  if (key == Navigation::right && tab + 1 != tabs.end()) view_.tab = *(tab + 1);
  if (key == Navigation::confirm) open_report(game);
  if (key != Navigation::up && key != Navigation::down) return;

  const auto step_from = [&](std::ptrdiff_t index, std::ptrdiff_t count) {
    return static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(index + (key == Navigation::up ? -1 : 1), 0, count - 1));
  };
  const auto& logs = view_.card->other_logs;
  if (view_.tab == TimingsTab::runs) {
    show_run(step_from(static_cast<std::ptrdiff_t>(view_.run), std::ssize(view_.card->runs)));
  } else if (view_.tab == TimingsTab::compare && !logs.empty()) {
    const auto chosen = std::find(logs.begin(), logs.end(), view_.earlier);
    const std::size_t next =
        chosen == logs.end() ? 0 : step_from(chosen - logs.begin(), std::ssize(logs));
    carry_out({CompareWith{logs[next]}}, game);
  }
}

void TimingsScreen::carry_out(const TimingsRequest& request, GameState& game) {
  if (!view_.card) return;  // It is still being read, or could not be.
  std::visit(Overloaded{[&](TimingsTab tab) {
                          const std::vector<TimingsTab> tabs = view_.tabs();
                          if (std::count(tabs.begin(), tabs.end(), tab) > 0) view_.tab = tab;
                          view_.shows_details = true;
                        },
                        [&](ShowRun run) { show_run(run.index); },
                        [&](const CompareWith& other) {
                          view_.earlier = other.earlier;
                          view_.report.clear();
                          start_reading();
                        },
                        [&](ToggleDetails) { view_.shows_details = !view_.shows_details; },
                        [&](OpenReport) { open_report(game); },
                        [&](CopyTimings) {
                          ImGui::SetClipboardText(view_.shown().as_text().c_str());
                          game.notices.show("Copied the card as text.");
                        }},
             request.what);
}

void TimingsScreen::show_run(std::size_t index) {
  view_.run = std::min(index, view_.card->runs.size() - 1);
  const std::vector<TimingsTab> tabs = view_.tabs();
  if (std::count(tabs.begin(), tabs.end(), view_.tab) == 0) view_.tab = tabs.front();
}

void TimingsScreen::open_report(GameState& game) {
  if (platform::page != nullptr) return platform::page->open_in_new_tab(view_.card->page);
  try {
    if (view_.report.empty()) {
      const Output page(new_user_file("reports", view_.log.stem().string(), "html"),
                        output_kinds::report_page);
      view_.report = page.write(view_.card->page).path();
    }
  } catch (const IoError& error) {
    game.notices.show(error.what(), true);
    return;
  }
  // SDL reports success even with no browser to start, so the card always says where the file is.
  show_on_desktop(view_.report);
}

void TimingsScreen::update(double /*elapsed_s*/, GameState& game) {
  if (just_recorded_ && view_.log.empty() && !game.recording.is_writing())
    take_recording(game.recording.status());
  if (!reading_) return;
  view_.progress = reading_->progress();
  if (!reading_->running()) finish_reading(game);
}

void TimingsScreen::take_recording(const RecordingStatus& recording) {
  view_.log = recording.path;
  view_.trouble = recording.error;
  if (recording.error.empty() && recording.rows_lost > 0) {
    view_.trouble = fmt::format("The disk fell behind, so this leaves out {}.",
                                counted(recording.rows_lost, "frame"));
  }
  start_reading();
}

void TimingsScreen::start_reading() {
  view_.progress = 0;
  const CardQuery query{view_.log,
                        view_.earlier,
                        {user_data_folder() / "recordings", platform::folder_of(view_.log)}};
  reading_.emplace([this, query](const Progress& progress) {
    read_.reset();
    read_ = make_card(query, progress);
    return false;
  });
}

void TimingsScreen::finish_reading(const GameState& game) {
  const bool is_first = !view_.card;
  view_.card = std::move(read_);
  view_.error = view_.trouble.empty() ? reading_->error() : view_.trouble;
  view_.progress.reset();
  view_.report.clear();
  reading_.reset();
  if (!view_.card) return;
  show_run(is_first ? view_.card->longest_run : view_.run);
  if (is_first) view_.tab = view_.tabs().front();

  const Simulation& simulation = game.simulation();
  view_.offers_size = just_recorded_ && view_.shown().pool && !game.world.is_replay() &&
                      !simulation.pool_is_fixed() &&
                      view_.shown().pool->size <= pool_size_limit(simulation.settings().strategy);
}

void TimingsScreen::on_new_scene(GameState& game) {
  game.screens.close(layer());
}

void TimingsScreen::draw_ui(const GameState& /*game*/, Ui& ui) const {
  dim_world();
  draw_timings_panel(view_, ui.requests);
}

}  // namespace salvo
