#include "game/screens/edit_screen.hpp"

#include "flight/geometry/boxes.hpp"
#include "game/render/world_view.hpp"
#include "game/screens/game_state.hpp"
#include "game/ui/editor_panels.hpp"
#include "game/ui/gizmos.hpp"
#include "world/scene/scene_writer.hpp"

namespace salvo {
namespace {

void drop_gesture_and_selection(Editor& editor) {
  editor.choose(editor.tool());
}

/// With room round it, so that its edges can be reached.
void show_whole_frame(GameState& game) {
  const b2AABB view = opening_view(game.documents.scene());
  game.view.camera.frame(inflated(view, 0.06F * view.GetExtents().x));
}

void press_key(Navigation key, Editor& editor) {
  constexpr float nudge_m = 0.1F;
  switch (key) {
    case Navigation::confirm: editor.close_polygon(); break;
    case Navigation::back: editor.cancel(); break;
    case Navigation::left: editor.nudge({-nudge_m, 0}); break;
    case Navigation::right: editor.nudge({nudge_m, 0}); break;
    case Navigation::up: editor.nudge({0, nudge_m}); break;
    case Navigation::down: editor.nudge({0, -nudge_m}); break;
  }
}

void perform_edit_action(EditAction action, Editor& editor, const Camera& camera) {
  switch (action) {
    case EditAction::undo: editor.undo(); break;
    case EditAction::redo: editor.redo(); break;
    case EditAction::copy: editor.copy(); break;
    case EditAction::paste: editor.paste(pointed_place(camera)); break;
    case EditAction::mirror: editor.mirror(); break;
    case EditAction::group: editor.group(); break;
    case EditAction::duplicate: editor.duplicate(); break;
    case EditAction::erase: editor.erase(); break;
    case EditAction::select_all: editor.select_all(); break;
  }
}

}  // namespace

void start_editing(GameState& game) {
  // Leaving the editor starts the scene again.
  when_world_may_end(game, [&game] {
    game.world.forget_sandbox_effort();
    drop_gesture_and_selection(game.documents.editor());
    game.screens.open<EditScreen>(!is_compact());
    game.view.settle();
    if (game.view.camera.framed()) show_whole_frame(game);
  });
}

void stop_editing(GameState& game) {
  drop_gesture_and_selection(game.documents.editor());
  game.screens.close(Layer::editor);
  if (game.documents.document().text() == text_of(game.world.session().scene())) {
    game.world.restart();
  } else {
    game.play_document(true);
  }
  game.view.settle();
  game.view.camera.frame(game.simulation().stage());
}

bool EditScreen::handle(const Request& request, GameState& game) {
  Editor& editor = game.documents.editor();
  const auto point = [&](Pointer pointer) {
    pointer.slack_m = pointer_slack_m(game.view.camera);
    editor.handle(pointer);
  };
  if (is(request, LessonAction::start)) {
    stop_editing(game);
    return false;
  }
  if (is(request, AppAction::reset_view)) {
    show_whole_frame(game);
    return true;
  }
  if (game.screens.hides(layer())) {
    // A gesture that began before it was hidden still ends.
    const auto* pointer = std::get_if<Pointer>(&request);
    if (pointer != nullptr && pointer->phase == Pointer::Phase::release) point(*pointer);
    return pointer != nullptr;
  }
  return dispatch(
      request, point, [&](const EditorChange& change) { change.apply(editor); },
      [&](EditAction action) { perform_edit_action(action, editor, game.view.camera); },
      [&](Navigation key) { press_key(key, editor); },
      [&](PlayAction action) {
        if (action == PlayAction::toggle_editing) stop_editing(game);
      },
      [&](WorldAction action) {  // The others are for a world that is running.
        if (action == WorldAction::toggle_overlay) shows_inspector_ = !shows_inspector_;
      });
}

bool EditScreen::draw_world(const GameState& game, WorldView& view) const {
  view.paint_built(game.documents.editor().document().draft(), game.simulation().stage(),
                   game.view.camera, game.view.viewport.pixel_ratio);
  return true;
}

void EditScreen::draw_ui(const GameState& game, Ui& ui) const {
  draw_gizmos(game.documents.editor(), game.view.camera);
  draw_editor_panels(game.documents.editor(), game.documents.title(), shows_inspector_, ui);
  ui.shows_world = true;
}

}  // namespace salvo
