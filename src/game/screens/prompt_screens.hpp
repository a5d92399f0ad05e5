#pragma once

#include "game/screens/screen.hpp"
#include "game/state/document_controller.hpp"
#include "game/ui/file_dialog.hpp"

namespace salvo {

/// Puts the DocumentController's question to the user. It may be open only while there is one.
class QuestionScreen : public Screen {
 public:
  QuestionScreen() : Screen(Layer::prompt) {}

  bool handle(const Request& request, GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;

 private:
  std::size_t focus_ = 0;  ///< The choice that Enter makes.
};

/// Likewise for the name of a file.
class FileScreen : public Screen {
 public:
  explicit FileScreen(const DocumentController::FileQuery& query)
      : Screen(Layer::prompt), dialog_(query.saving, query.suggestion) {}

  bool handle(const Request& request, GameState& game) override;
  void draw_ui(const GameState& game, Ui& ui) const override;

 private:
  FileDialog dialog_;
};

/// Opens the one for what the DocumentController is asking, or closes it if that is nothing.
void show_current_prompt(GameState& game);

}  // namespace salvo
