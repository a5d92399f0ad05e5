#include "render/crowd_layer.hpp"

#include <algorithm>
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
