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
  } else if (lit_) {
    std::fill(pixels_.begin(), pixels_.end(), 0);
  }
  lit_ = false;
}

void CrowdLayer::present(Canvas& canvas) {
  if (!lit_) return;
  if (!texture_) {
    texture_ = own(SDL_CreateTexture(&canvas.renderer(), SDL_PIXELFORMAT_RGB888,
                                     SDL_TEXTUREACCESS_STREAMING, width_, height_),
                   "a texture");
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_ADD);
  }
  canvas.flush();
  SDL_UpdateTexture(texture_.get(), nullptr, pixels_.data(),
                    width_ * static_cast<int>(sizeof(std::uint32_t)));
  const SDL_Rect whole{0, 0, width_, height_};
  SDL_RenderCopy(&canvas.renderer(), texture_.get(), nullptr, &whole);
}

}  // namespace salvo
