#include "game/screens/prompt_screens.hpp"

#include <algorithm>
#include <vector>

#include "game/screens/game_state.hpp"
#include "game/screens/opening.hpp"
#include "game/ui/question_panel.hpp"
#include "game/ui/ui.hpp"

namespace salvo {
namespace {

/// Esc cancels a prompt, and of the other shortcuts only quitting and the browser's picker get past
/// it.
bool take_shortcut_at_prompt(const Request& request, GameState& game) {
  if (is(request, Navigation::back)) game.documents.dismiss();
  return is_shortcut(request) && !is(request, AppAction::quit) &&
         !is(request, PageAction::pick_file);
}

}  // namespace

void show_current_prompt(GameState& game) {
  if (game.documents.question()) {
    game.screens.set_open<QuestionScreen>(true);
  } else if (const auto& query = game.documents.file_query()) {
    if (game.screens.find<FileScreen>() == nullptr) game.screens.open<FileScreen>(*query);
  } else {
    game.screens.close(Layer::prompt);
  }
}

bool QuestionScreen::handle(const Request& request, GameState& game) {
  const auto answer = [&](Answer chosen) {
    game.screens.close(layer());  // A question that follows is a new screen.
    game.documents.answer(chosen.choice);
  };
  if (is(request, Navigation::confirm))
    answer({std::min(focus_, game.documents.question()->choices.size() - 1)});
  if (is(request, Navigation::left) && focus_ > 0) --focus_;
  if (is(request, Navigation::right) && focus_ + 1 < game.documents.question()->choices.size())
    ++focus_;
  return take_shortcut_at_prompt(request, game) || dispatch(request, answer);
}

void QuestionScreen::draw_ui(const GameState& game, Ui& ui) const {
  const DocumentController::Question& question = *game.documents.question();
  std::vector<const char*> labels;
  labels.reserve(question.choices.size());
  for (const auto& choice : question.choices) labels.push_back(choice.first);
  if (const auto choice =
          draw_question(question.text, question.picture ? &*question.picture : nullptr, labels,
                        std::min(focus_, labels.size() - 1)))
    ui.requests.emplace_back(Answer{*choice});
}

bool FileScreen::handle(const Request& request, GameState& game) {
  return take_shortcut_at_prompt(request, game) ||
         dispatch(
             request, [&](const TypeFileName& name) { dialog_.take(name); },
             [&](const ChoosePath& chosen) {
               if (dialog_.enter_if_folder(chosen.path)) return;
               // After a file that cannot be opened, the dialog stays for another try.
               game.documents.file_query()->saving ? game.documents.save_as(chosen.path)
                                                   : open_file(chosen.path, game);
             });
}

void FileScreen::draw_ui(const GameState& game, Ui& ui) const {
  dialog_.draw(game.profile.recent_files(), ui.requests);
}

}  // namespace salvo
