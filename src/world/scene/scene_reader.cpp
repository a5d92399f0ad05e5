#include "world/scene/scene_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/errors.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/shipped.hpp"
#include "world/scene/toml_reader.hpp"

namespace salvo {
namespace {

/// Adds the tables of a shipped file, or of the text that stands in for it, and gives that text.
std::string read_shipped_file(const std::string& what, const std::optional<std::string>& stored,
                              Shipped& shipped) {
  const std::string file = stored ? "its " + what : (assets_folder() / (what + ".toml")).string();
  std::string text =
      stored ? *stored : decode_text(read_file(file, max_scene_file_bytes, "list of " + what));
  const toml::table document = parse_toml(text, file);
  Scene tables;
  tables.shipped = std::make_shared<const Shipped>(shipped);
  add_shipped_kinds(tables);
  TomlReader reader;
  reader.read({document, "", file},
              [&] { shipped.weapons = Schema(reader, tables).named_tables(tables); });
  shipped.reactions.insert(shipped.reactions.end(), tables.reactions.begin(),
                           tables.reactions.end());
  shipped.kinds = std::move(tables.projectiles);
  return text;
}

std::shared_ptr<const Shipped> read_shipped(const StoredAssets& stored) {
  Shipped shipped;
  shipped.substances_text = read_shipped_file("substances", stored.substances, shipped);
  for (const char* name : {substance::sand, substance::water, substance::rubble}) {
    if (std::ranges::count(shipped.kinds, name, &ProjectileDef::name) == 0)
      throw InputError(fmt::format(
          "substances.toml: [projectile.{}] is missing, and Salvo needs it. Put it back.", name));
  }
  for (const ProjectileDef& kind : shipped.kinds) shipped.substances.push_back(kind.name);
  shipped.weapons_text = read_shipped_file("weapons", stored.weapons, shipped);
  return std::make_shared<const Shipped>(std::move(shipped));
}

void read_tables(const TomlValue& top, Scene& scene, TomlReader& reader) {
  add_shipped_kinds(scene);
  reader.read(top, [&] { Schema(reader, scene).scene(scene); });
}

/// These two mistakes come first, since either would cause others.
void check_format_and_top_keys(const TomlValue& top, Scene blank) {
  if (const auto format = top.find("format");
      format && format->precise_number({0, 1000}) != scene_format) {
    format->fail(
        fmt::format("this Salvo reads format {0} only. Write format = {0}, or use a newer Salvo.",
                    scene_format));
  }
  const toml::table least{{"format", scene_format}};
  const std::string no_file;
  TomlReader reader;
  read_tables({least, "", no_file}, blank, reader);
  top.allow_only(reader.keys_asked());
}

}  // namespace

StoredAssets assets_of(const Scene& scene) {
  return {scene.shipped->weapons_text, scene.materials, scene.shipped->substances_text};
}

Scene parse_scene(std::string text, const std::string& file, const StoredAssets& stored) {
  const toml::table document = parse_toml(text, file);
  const TomlValue top(document, "", file);
  Scene scene;
  scene.name = std::filesystem::path(file).stem().string();
  scene.materials = stored.materials ? *stored.materials : shipped_materials();
  scene.shipped = read_shipped(stored);
  check_format_and_top_keys(top, scene);
  TomlReader reader;
  read_tables(top, scene, reader);
  drop_unused_shipped_kinds(scene);
  scene.source = std::move(text);
  return scene;
}

Scene read_scene(const std::filesystem::path& path) {
  return parse_scene(decode_text(read_file(path, max_scene_file_bytes, "scene")), path.string());
}

}  // namespace salvo
