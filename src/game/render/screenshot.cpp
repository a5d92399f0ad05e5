#include "game/render/screenshot.hpp"

#include <stb_image_resize.h>
#include <stb_image_write.h>

#include "game/render/world_view.hpp"
#include "support/errors.hpp"

namespace salvo {
namespace {

constexpr int channels = 3;

Image blank_image(int width, int height) {
  return {width, height,
          std::vector<std::uint8_t>(static_cast<std::size_t>(width) * height * channels)};
}

}  // namespace

Image read_pixels(SDL_Renderer& renderer) {
  int width = 0;
  int height = 0;
  SDL_GetRendererOutputSize(&renderer, &width, &height);
  Image image = blank_image(width, height);
  const SDL_Rect whole{0, 0, width, height};
  if (SDL_RenderReadPixels(&renderer, &whole, SDL_PIXELFORMAT_RGB24, image.rgb.data(),
                           width * channels) != 0) {
    throw IoError(std::string("cannot read the screen: ") + SDL_GetError());
  }
  return image;
}

Image render_off_screen(const Simulation& simulation, const Effects& effects) {
  // SDL's software renderer snaps to whole pixels, so this draws at twice the size and shrinks.
  constexpr int oversampling = 2;
  Image image = blank_image(1280, 720);
  const auto surface =
      own(SDL_CreateRGBSurfaceWithFormat(0, oversampling * image.width, oversampling * image.height,
                                         32, SDL_PIXELFORMAT_RGB888),
          "a surface");
  const auto renderer = own(SDL_CreateSoftwareRenderer(surface.get()), "a renderer");
  Camera camera;
  camera.set_viewport({static_cast<float>(image.width), static_cast<float>(image.height)});
  camera.frame(simulation.stage());
  WorldView view(*renderer);
  view.paint(simulation, camera, effects, {.pixel_ratio = oversampling});

  const Image large = read_pixels(*renderer);
  stbir_resize_uint8(large.rgb.data(), large.width, large.height, 0, image.rgb.data(), image.width,
                     image.height, 0, channels);
  return image;
}

std::string to_png(const Image& image) {
  std::string bytes;
  const auto append = [](void* context, void* data, int size) {
    static_cast<std::string*>(context)->append(static_cast<const char*>(data), size);
  };
  if (stbi_write_png_to_func(append, &bytes, image.width, image.height, channels, image.rgb.data(),
                             0) == 0) {
    throw IoError("encode", "the screenshot", make_error_code(std::errc::not_enough_memory));
  }
  return bytes;
}

}  // namespace salvo
