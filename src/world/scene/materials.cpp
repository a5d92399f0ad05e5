#include "world/scene/materials.hpp"

#include <fmt/core.h>

#include <limits>

#include "support/files.hpp"
#include "support/locations.hpp"
#include "support/text.hpp"
#include "world/scene/schema.hpp"
#include "world/scene/toml_reader.hpp"

namespace salvo {
namespace {

void describe_material(Keys& keys, MaterialDef& material) {
  const auto key = [](const char* name, std::string_view example, const Limits& limits = {}) {
    return Key{name, name, limits}.such_as(example);
  };
  const auto colour = [](const char* name) {
    return Key{name, name, {}, Notation::rgba}.such_as("\"#E6AC6E\"");
  };
  keys.required(key("density", "1.0", limits::density), material.density);
  keys.required(key("friction", "0.5", limits::friction), material.friction);
  keys.required(key("toughness", "20", {0, 1e6, "N·s"}), material.toughness);
  keys.required(key("points", "50", {0, 50'000, "points"}), material.points);
  keys.required(key("pierceable", "true"), material.pierceable);
  keys.optional(key("target", "true"), material.is_target, false);
  describe_blast(keys, material.blast);
  if (const Key burns = key("burns", "{ catches = 0.8, lasts = 9.0 }");
      keys.has(burns, material.burns, {})) {
    keys->table(burns, [&] {
      keys.required(key("catches", "0.8", {0.01, 1000, "seconds"}), material.burns->catches_s);
      keys.required(key("lasts", "9.0", {0.1, 1000, "seconds"}), material.burns->lasts_s);
    });
  }
  const Key diggable = key("diggable", "true");
  keys.optional(diggable, material.diggable, false);
  keys.forbid(material.diggable && (material.toughness > 0 || material.pierceable ||
                                    material.burns || material.is_target),
              diggable,
              "earth is only ever dug. Give it toughness = 0 and pierceable = false, and remove "
              "any burns and target.");
  keys->table(key("colours", R"({ light = "#E6AC6E", dark = "#B97945", edge = "#5C3524" })"), [&] {
    keys.required(colour("light"), material.light_rgba);
    keys.required(colour("dark"), material.dark_rgba);
    keys.required(colour("edge"), material.edge_rgba);
  });
  keys.required(key("pattern", "\"grain\""), material.pattern);
  keys.required(key("finish", "\"matte\""), material.finish);
  keys.required(key("debris", "\"chunks\""), material.debris);
  keys.required(key("break_effect", "\"dust\""), material.break_effect);
  keys->table(key("sounds", R"({ knock = "thud", break = "wood_break" })"), [&] {
    keys.required(key("knock", "\"thud\""), material.knock_sound);
    keys.required(key("break", "\"wood_break\""), material.break_sound);
  });
}

}  // namespace

Materials parse_materials(std::string text, const std::string& file) {
  const toml::table document = parse_toml(text, file);
  const TomlValue top(document, "", file);
  std::vector<MaterialDef> defs;
  TomlReader reader;
  Keys keys(reader);
  reader.read(top, [&] {
    const Key tables{"material", "Materials", {0, std::numeric_limits<MaterialId>::max() + 1}};
    for (const std::string& name : reader.names_under(tables)) {
      defs.emplace_back().name = name;
      reader.named_table(tables, name, [&] {
        describe_material(keys, defs.back());
        keys.forbid(std::ranges::count(defs, true, &MaterialDef::diggable) > 1, {"diggable", ""},
                    "only one material can be dug. Remove this line.");
      });
    }
  });

  Materials materials(std::move(defs), std::move(text));
  for (const char* name : {material_name::none, material_name::wood, material_name::target}) {
    if (!materials.find(name))
      top.fail(fmt::format("[material.{}] is missing, and Salvo needs it. Put it back.", name));
  }
  if (materials.find(material_name::none) != no_material)
    top.fail("[material.none] must come first. Move it to the top.");
  return materials;
}

Materials shipped_materials() {
  const std::filesystem::path path = assets_folder() / "materials.toml";
  return parse_materials(decode_text(read_file(path, megabyte, "list of materials")),
                         path.string());
}

std::optional<MaterialId> Materials::find(std::string_view name) const {
  for (std::size_t id = 0; id < defs_.size(); ++id) {
    if (defs_[id].name == name) return static_cast<MaterialId>(id);
  }
  return std::nullopt;
}

std::optional<MaterialId> Materials::earth() const {
  const auto found = std::ranges::find(defs_, true, &MaterialDef::diggable);
  return found == defs_.end() ? std::nullopt : find(found->name);
}

std::vector<std::string_view> Materials::names() const {
  std::vector<std::string_view> all;
  all.reserve(defs_.size());
  for (const MaterialDef& def : defs_) all.emplace_back(def.name);
  return all;
}

}  // namespace salvo
