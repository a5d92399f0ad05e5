#include "game/render/firelight.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace salvo {
namespace {

constexpr float light_cell_m = 1.5F;
constexpr float smallest_light_cell = 16;
/// Cells beyond each edge of the window, from which light can still reach it.
constexpr float light_margin = 4;
constexpr Colour firelight = rgb(0xFF6A24);

}  // namespace

void Firelight::begin(b2Vec2 size, float scale) {
  const auto cells_in = [](float length, float cell) {
    return static_cast<std::size_t>(length / cell + 2 * light_margin + 2);
  };
  light_.reserve(cells_in(size.x, smallest_light_cell) * cells_in(size.y, smallest_light_cell));
  cell_ = std::max(light_cell_m * scale, smallest_light_cell);
  per_flame_ = light_cell_m * scale / cell_ * light_cell_m * scale / cell_;
  columns_ = cells_in(size.x, cell_);
  rows_ = cells_in(size.y, cell_);
  is_lit_ = false;
}

void Firelight::add(b2Vec2 point, float brightness) {
  const b2Vec2 place = 1 / cell_ * point + b2Vec2(light_margin, light_margin);
  if (place.x < 0 || place.y < 0 || place.x >= static_cast<float>(columns_ - 1) ||
      place.y >= static_cast<float>(rows_ - 1))
    return;
  if (!std::exchange(is_lit_, true)) light_.assign(columns_ * rows_, 0);
  // Shared among four corners, so that it does not jump as it moves.
  const b2Vec2 share(place.x - std::floor(place.x), place.y - std::floor(place.y));
  const std::size_t first =
      static_cast<std::size_t>(place.y) * columns_ + static_cast<std::size_t>(place.x);
  for (const auto& [corner, weight] :
       {std::pair(first, 1 - share.y), std::pair(first + columns_, share.y)}) {
    light_[corner] += per_flame_ * brightness * weight * (1 - share.x);
    light_[corner + 1] += per_flame_ * brightness * weight * share.x;
  }
}

/// Forward and back, which spreads each point's light in a curve that falls to both sides.
void Firelight::blur(std::size_t step) {
  constexpr float carried = 0.45F;
  const auto follows = [&](std::size_t i) { return step > 1 || i % columns_ != 0; };
  for (std::size_t i = step; i < light_.size(); ++i)
    light_[i] = std::lerp(light_[i], follows(i) ? light_[i - step] : 0, carried);
  for (std::size_t i = light_.size(); i-- > step;)
    light_[i - step] = std::lerp(light_[i - step], follows(i) ? light_[i] : 0, carried);
}

void Firelight::present(Canvas& canvas) {
  if (!is_lit_) return;
  blur(1);
  blur(columns_);
  canvas.set_blend(Canvas::Blend::add);
  const auto vertex = [&](std::size_t column, std::size_t row) {
    const float light = light_[row * columns_ + column];
    Colour colour = faded(firelight, 0.37F * light / (light + 0.9F) - 0.018F);
    // At a rectangle of one colour, SDL's software renderer stops adding for the rest of the batch.
    colour.b += column % 2;
    return SDL_Vertex{{cell_ * (static_cast<float>(column) - light_margin),
                       cell_ * (static_cast<float>(row) - light_margin)},
                      colour,
                      {}};
  };
  for (std::size_t row = 0; row + 1 < rows_; ++row) {
    for (std::size_t column = 0; column + 1 < columns_; ++column) {
      const std::array corners{vertex(column, row), vertex(column + 1, row),
                               vertex(column + 1, row + 1), vertex(column, row + 1)};
      if (std::ranges::any_of(corners, [](const SDL_Vertex& corner) { return corner.color.a > 0; }))
        canvas.fan(corners, nullptr);
    }
  }
}

}  // namespace salvo
