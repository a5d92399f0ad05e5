#include "game/render/streamed_image.hpp"

#include <algorithm>
#include <cmath>

namespace salvo {

void StreamedImage::resize(b2Vec2 size) {
  const auto width = static_cast<int>(std::ceil(size.x));
  const auto height = static_cast<int>(std::ceil(size.y));
  if (width == width_ && height == height_) return;
  width_ = width;
  height_ = height;
  stride_ = width + pixels::lane_count;
  band_.resize(static_cast<std::size_t>(stride_) * band_rows);
  sent_.reserve(height / band_rows + 1);
  texture_.reset();
  sent_.clear();
}

void StreamedImage::send(Canvas& canvas, const PixelBox& shown, int band_top) {
  if (!texture_) {
    texture_ = own(SDL_CreateTexture(&canvas.renderer(), SDL_PIXELFORMAT_ARGB8888,
                                     SDL_TEXTUREACCESS_STREAMING, width_, height_),
                   "a texture");
    SDL_SetTextureBlendMode(texture_.get(), SDL_BLENDMODE_BLEND);
  }
  const SDL_Rect& part = sent_.emplace_back(SDL_Rect{
      shown.left, shown.top, std::min(shown.right, width_) - shown.left, shown.bottom - shown.top});
  SDL_UpdateTexture(texture_.get(), &part, &band_[(part.y - band_top) * stride_ + part.x],
                    stride_ * static_cast<int>(sizeof(std::uint32_t)));
}

/// Only once all are sent, since changing a texture waits for the drawing that uses it.
void StreamedImage::show_again(Canvas& canvas, float opacity) {
  if (sent_.empty()) return;
  canvas.flush();
  SDL_SetTextureAlphaMod(texture_.get(), faded(palette::white, opacity).a);
  for (const SDL_Rect& part : sent_)
    SDL_RenderCopy(&canvas.renderer(), texture_.get(), &part, &part);
}

}  // namespace salvo
