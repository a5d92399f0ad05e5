#include "game/screens/screen_stack.hpp"

#include <algorithm>

namespace salvo {
namespace {

/// Offers something to each open screen, from the front, until one takes it. False if none does.
template <class Layers, class Offer>
bool offer_from_front(const Layers& layers, Offer offer) {
  for (std::size_t i = layers.size(); i-- > 0;) {
    if (layers[i] && offer(*layers[i])) return true;
  }
  return false;
}

}  // namespace

void ScreenStack::close(Layer layer) {
  auto& screen = layers_.at(static_cast<std::size_t>(layer));
  if (screen) closed_.push_back(std::move(screen));
}

void ScreenStack::set_aside() {
  for (auto& screen : layers_) {
    if (screen && screen->layer() <= Layer::editor) aside_.push_back(std::move(screen));
  }
}

void ScreenStack::bring_back() {
  for (std::size_t i = 0; i < layers_.size(); ++i) close(static_cast<Layer>(i));
  for (auto& screen : aside_) {
    auto& place = layers_.at(static_cast<std::size_t>(screen->layer()));
    place = std::move(screen);
  }
  aside_.clear();
}

bool ScreenStack::handle(const Request& request, GameState& game) {
  return offer_from_front(layers_, [&](Screen& screen) { return screen.handle(request, game); });
}

void ScreenStack::update(double elapsed_s, GameState& game) {
  for (const auto& screen : layers_) {
    if (screen) screen->update(elapsed_s, game);
  }
}

void ScreenStack::on_new_scene(GameState& game) {
  for (const auto& screen : layers_) {
    if (screen) screen->on_new_scene(game);
  }
}

void ScreenStack::draw_world(const GameState& game, WorldView& view) const {
  offer_from_front(layers_, [&](const Screen& screen) { return screen.draw_world(game, view); });
}

void ScreenStack::draw_ui(const GameState& game, Ui& ui) const {
  for (const auto& screen : layers_) {
    if (screen && !hides(screen->layer())) screen->draw_ui(game, ui);
  }
}

bool ScreenStack::hides(Layer layer) const {
  return std::any_of(layers_.begin(), layers_.end(), [layer](const auto& screen) {
    return screen && screen->layer() > layer && screen->layer() != Layer::result;
  });
}

bool ScreenStack::uses_pointer() const {
  return std::any_of(layers_.begin(), layers_.end(),
                     [](const auto& screen) { return screen && screen->uses_pointer(); });
}

bool ScreenStack::needs_processor() const {
  return std::any_of(layers_.begin(), layers_.end(),
                     [](const auto& screen) { return screen && screen->needs_processor(); });
}

}  // namespace salvo
