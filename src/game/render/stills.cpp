#include "game/render/stills.hpp"

#include <stb_image.h>

#include "support/files.hpp"
#include "support/locations.hpp"

namespace salvo {
namespace {

SdlOwned<SDL_Texture> read_still(SDL_Renderer& renderer, const std::filesystem::path& file) {
  std::string bytes;
  try {
    bytes = read_file(file, megabyte, "picture");
  } catch (const InputError&) {
    return nullptr;
  }
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()),
                            static_cast<int>(bytes.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  return rgba ? make_texture(renderer, rgba.get(), width, height) : nullptr;
}

}  // namespace

SDL_Texture* Stills::of(const std::string& scene_id) {
  const auto [entry, is_new] = textures_.try_emplace(scene_id);
  if (is_new)
    entry->second = read_still(renderer_, assets_folder() / "stills" / (scene_id + ".jpg"));
  return entry->second.get();
}

}  // namespace salvo
