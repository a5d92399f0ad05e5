#pragma once

#include <box2d/b2_collision.h>
#include <toml++/toml.h>

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "world/scene/key.hpp"

namespace salvo {

/// Throws InputError, naming `file` and the line, for anything that is not TOML of a sane depth.
toml::table parse_toml(std::string_view text, const std::string& file);

/// One value in a TOML file. Each accessor checks its type and range, and otherwise throws an
/// InputError that gives the file, line, key and remedy.
class TomlValue {
 public:
  TomlValue(const toml::node& node, std::string key, const std::string& file)
      : node_(&node), key_(std::move(key)), file_(&file) {}

  [[noreturn]] void fail(std::string_view problem) const;

  [[nodiscard]] bool is_number() const { return node_->is_number(); }
  [[nodiscard]] bool is_infinity() const { return node_->value_exact<double>() == INFINITY; }
  [[nodiscard]] bool is_text() const { return node_->is_string(); }
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  [[nodiscard]] double precise_number(const Limits& limits) const;
  [[nodiscard]] float number(const Limits& limits) const {
    return static_cast<float>(precise_number(limits));
  }
  [[nodiscard]] std::uint32_t whole_number(const Limits& limits) const;
  /// `[x, y]`.
  [[nodiscard]] b2Vec2 pair(const Limits& limits) const;
  /// The index of this word in `choices`.
  [[nodiscard]] std::size_t one_of(std::span<const std::string_view> choices) const;
  /// The items of an array, of exactly `count` if given. `form` shows how to write one.
  [[nodiscard]] std::vector<TomlValue> items(std::string_view form,
                                             std::optional<std::size_t> count = {}) const;

  // The rest treat the value as a table.

  /// Refuses any other key, suggesting the nearest of these.
  void allow_only(std::span<const std::string_view> keys) const;
  [[nodiscard]] std::optional<TomlValue> find(std::string_view key) const;
  /// `example` is a value to suggest for the missing key.
  [[noreturn]] void fail_for_lack_of(std::string_view key, std::string_view example) const;
  /// Keys and values in the order of the file.
  [[nodiscard]] std::vector<std::pair<std::string, TomlValue>> entries() const;

 private:
  [[nodiscard]] const toml::table& table() const;
  [[nodiscard]] TomlValue child(const toml::node& node, std::string_view key) const;

  const toml::node* node_;
  std::string key_;  ///< Dotted from the top of the file.
  const std::string* file_;
};

}  // namespace salvo
