#include "game/screens/game_state.hpp"

#include <string>
#include <utility>

#include "game/screens/duel_screen.hpp"
#include "game/screens/page_traffic.hpp"
#include "game/screens/play_screen.hpp"
#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/output_kinds.hpp"
#include "world/replay/replay_file.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {

GameState::GameState(Session& session, const LiveWorldDef& world_def, const View& first_view,
                     const std::filesystem::path& scene_file, Profile user_profile)
    : profile(std::move(user_profile)),
      world(session, world_def),
      documents(
          session.shared_scene(), scene_file, profile, store,
          {[this](bool reloaded) { play_document(reloaded); },
           [this](std::string text, bool is_error) { notices.show(std::move(text), is_error); },
           [this](const std::function<void()>& proceed) { when_world_may_end(*this, proceed); }}),
      view(first_view) {}

void GameState::play_document(bool revised) {
  stop_watching();
  const View before = view;
  const SharedScene scene = documents.document().scene_to_play();
  world.open(scene, revised ? carried_over(simulation().settings(), world.session().scene(), *scene)
                            : default_settings(*scene));
  match = {};
  open_play_screen();
  enter_scene();
  if (!revised) return;
  view.camera = before.camera;
  view.overlay_open = view.overlay_open && before.overlay_open;
}

void GameState::open_play_screen() {
  if (simulation().duel() != nullptr) {
    screens.close(Layer::editor);
    screens.open<DuelScreen>(*this);
  } else {
    screens.set_open<PlayScreen>(true);
  }
}

void GameState::stop_watching() {
  if (!world.is_replay()) return;
  world.stop_watching();
  screens.bring_back();
  if (!view_of_play) {
    open_play_screen();
    enter_scene();
    return;
  }
  campaign.set_current(world.session().scene());
  history.clear();
  view_of_play->viewport = view.viewport;
  view_of_play->device = view.device;
  view = *view_of_play;
  view_of_play.reset();
}

void GameState::take_over_replay() {
  if (simulation().duel() != nullptr) return notices.show("A duel cannot be taken over.");
  const auto take_over = [this] {
    world.take_over();
    campaign.note_take_over();
    screens.bring_back();
    for (const Layer layer : {Layer::result, Layer::editor}) screens.close(layer);
    screens.open<PlayScreen>();
    view_of_play.reset();
  };
  if (text_of(world.session().scene()) == text_of(documents.scene()))
    return when_world_may_end(*this, take_over);
  documents.when_saved_or_discarded([this, take_over] {
    if (!world.is_replay()) return;
    documents.adopt(world.session().scene());
    take_over();
  });
}

void GameState::enter_scene() {
  campaign.set_current(world.session().scene());
  screens.on_new_scene(*this);
  view.shows_parking_lot = false;
  // A level or a duel wants the room.
  view.overlay_open = simulation().level() == nullptr && simulation().duel() == nullptr;
  view.settle();
  view.camera.frame(simulation().stage());
}

bool GameState::save_replay(const Session& session) {
  const auto path = save_user_file("replays", "replay", output_kinds::replay,
                                   [&](const TextSink& sink) { sink(to_text(session.replay())); });
  if (path && session.player() == nullptr) sandbox.note_saved(*path, *this);
  return path.has_value();
}

std::optional<std::filesystem::path> GameState::save_user_file(const char* folder,
                                                               const char* extension,
                                                               OutputKind kind,
                                                               const TextSource& produce) {
  const Output output(new_user_file(folder, simulation().scene().name, extension), kind);
  try {
    std::filesystem::path path = output.write(produce).path();
    download_file(path, *this);
    store.when_durable({path}, [this, path] { notices.show("Saved " + shown_path(path)); });
    return path;
  } catch (const IoError& error) {
    notices.show(error.what(), true);
    return std::nullopt;
  }
}

GameStatus GameState::status() const {
  static const Match unknown_players;
  return {.paused = world.paused(),
          .waits = world.paused() || screens.hides(Layer::world),
          .speed = world.speed(),
          .rewinding_pace = world.rewinder() ? world.rewinder()->pace() : 0,
          .in_past = !world.is_replay() && world.timeline().is_in_past(),
          .in_second_pass = world.second_pass().has_value(),
          .watching = world.is_replay(),
          .at_end = world.at_end(),
          .shows_parking_lot = view.shows_parking_lot,
          .overlay_open = view.overlay_open,
          .is_framed = view.camera.framed().has_value(),
          .real_time_ratio = world.scheduler().real_time_ratio(),
          .level_number = campaign.current() ? *campaign.current() + 1 : 0,
          .shows_hint = campaign.has_earned_hint(),
          .has_match_under_way = has_match_under_way,
          .match = world.is_replay() ? unknown_players : match,
          .demand = world.session().demand(),
          .recording = recording.status(),
          .preferences = profile.preferences()};
}

}  // namespace salvo
