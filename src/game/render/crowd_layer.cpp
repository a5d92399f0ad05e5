#include "game/render/crowd_layer.hpp"

#include <array>
#include <cmath>

namespace salvo {

void CrowdLayer::begin(b2Vec2 size) {
  if (size != size_) {
    size_ = size;
    width_ = static_cast<int>(std::ceil(size.x));
    height_ = static_cast<int>(std::ceil(size.y));
    pixels_.assign(static_cast<std::size_t>(width_) * height_, 0);
    texture_.reset();
  } else {
    for (int y = lit_.top; y <= lit_.bottom; ++y)
      std::fill_n(&pixels_[y * width_ + lit_.left], lit_.right - lit_.left + 1, 0);
  }
  lit_ = {};
}

void CrowdLayer::add_all(const ShotArrays& shots, float seconds_ago, const Camera& camera,
                         std::uint32_t light) {
  // The first two passes have no branches, so that the first becomes vector instructions and the
  // last has nothing to wait for but memory.
  std::array<int, ShotArrays::max_count> places;
  const b2Vec2 corner = camera.to_world({0, 0});
  const float scale = camera.scale();
  const b2Vec2 size = size_;
  const int width = width_;
  for (std::size_t i = 0; i < shots.x.size(); ++i) {
    const float x = (shots.x[i] - seconds_ago * shots.vx[i] - corner.x) * scale;
    const float y = (corner.y - shots.y[i] + seconds_ago * shots.vy[i]) * scale;
    const bool shows = (static_cast<int>(x >= 0) & static_cast<int>(x < size.x) &
                        static_cast<int>(y >= 0) & static_cast<int>(y < size.y)) != 0;
    places[i] = static_cast<int>(shows ? y : 0) * width + static_cast<int>(shows ? x : -1);
  }
  std::size_t shown = 0;
  for (std::size_t i = 0; i < shots.x.size(); ++i) {
    places[shown] = places[i];
    shown += static_cast<std::size_t>(places[i] >= 0);
  }
  if (shown == 0) return;
  int first = INT_MAX;
  int last = 0;
  constexpr std::size_t prefetch_lead = 24;
  for (std::size_t i = 0; i < shown; ++i) {
    __builtin_prefetch(&pixels_[places[std::min(i + prefetch_lead, shown - 1)]], 1);
    const int place = places[i];
    brighten(pixels_[place], light);
    first = std::min(first, place);
    last = std::max(last, place);
  }
  note_lit({0, first / width, width - 1, last / width});
}

void CrowdLayer::add_disc(b2Vec2 screen_point, float radius, std::uint32_t light) {
  const auto pixel_of = [](float coordinate) {
    return static_cast<int>(std::floor(coordinate + 0.5F));
  };
  const int top = std::max(pixel_of(screen_point.y - radius), 0);
  const int bottom = std::min(pixel_of(screen_point.y + radius), height_) - 1;
  for (int y = top; y <= bottom; ++y) {
    const float rise = static_cast<float>(y) + 0.5F - screen_point.y;
    const float half_width = std::sqrt(std::max(radius * radius - rise * rise, 0.0F));
    const int left = std::max(pixel_of(screen_point.x - half_width), 0);
    const int right = std::min(pixel_of(screen_point.x + half_width), width_) - 1;
    for (int x = left; x <= right; ++x) brighten(pixels_[y * width_ + x], light);
    if (left <= right) note_lit({left, y, right, y});
  }
}

void CrowdLayer::present(Canvas& canvas) {
  if (lit_.right < 0) return;
  if (!texture_) {
    texture_ = own(SDL_CreateTexture(&canvas.renderer(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, width_, height_),
                   "a texture");
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_ADD);
  }
  canvas.flush();
  const SDL_Rect part{lit_.left, lit_.top, lit_.right - lit_.left + 1, lit_.bottom - lit_.top + 1};
  SDL_UpdateTexture(texture_.get(), &part, &pixels_[part.y * width_ + part.x],
                    width_ * static_cast<int>(sizeof(std::uint32_t)));
  SDL_RenderCopy(&canvas.renderer(), texture_.get(), &part, &part);
}

}  // namespace salvo
