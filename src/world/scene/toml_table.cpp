#include "world/scene/toml_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/scene/toml_text.hpp"

namespace salvo {
namespace {

/// Empty if none of `words` is close, since a wrong guess misleads.
std::string suggestion(std::string_view word, std::span<const std::string_view> words) {
  const std::string_view nearest = nearest_word(word, words);
  return is_mistyping_of(word, nearest) ? fmt::format("Did you mean \"{}\"? ", printable(nearest))
                                        : "";
}

}  // namespace

toml::table parse_toml(std::string_view text, const std::string& file) {
  check_structure(text, file);
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::size_t line = error.source().begin.line;
    std::string_view rest = text;
    for (std::size_t skipped = 1; skipped < line && rest.find('\n') != std::string_view::npos;
         ++skipped) {
      rest.remove_prefix(rest.find('\n') + 1);
    }
    throw InputError(fmt::format("{}:{}: not valid TOML at `{}`. {}. Correct that line.", file,
                                 line, printable(trimmed(rest.substr(0, rest.find('\n')))),
                                 error.description()));
  }
}

void TomlValue::fail(std::string_view problem) const {
  const auto line = std::max<std::uint32_t>(node_->source().begin.line, 1);
  throw InputError(
      fmt::format("{}:{}: {}{}{}", *file_, line, key_, key_.empty() ? "" : ": ", problem));
}

bool TomlValue::flag() const {
  if (!node_->is_boolean()) fail("expected true or false, with no quotes.");
  return node_->as_boolean()->get();
}

std::string TomlValue::text() const {
  if (!node_->is_string()) fail("expected text. Put it in double quotes.");
  return node_->as_string()->get();
}

double TomlValue::precise_number(const Limits& limits) const {
  if (!node_->is_number())
    fail(fmt::format("expected a number. {}, with no quotes.", limits.remedy()));
  const double value = node_->is_integer() ? static_cast<double>(node_->as_integer()->get())
                                           : node_->as_floating_point()->get();
  if (const auto fault = limits.fault(value)) fail(*fault);
  return value;
}

std::uint32_t TomlValue::whole_number(const Limits& limits) const {
  const double value = precise_number(limits);
  if (value != std::floor(value))
    fail(fmt::format("{} has a fraction. Use a whole number.", value));
  return static_cast<std::uint32_t>(value);
}

b2Vec2 TomlValue::pair(const Limits& limits) const {
  const auto both = items("two numbers, as in [1.0, 2.0]", 2);
  const float x = both[0].number(limits);
  return {x, both[1].number(limits)};
}

std::size_t TomlValue::one_of(std::span<const std::string_view> choices) const {
  const std::string word = text();
  auto found = std::find(choices.begin(), choices.end(), word);
  if (found == choices.end()) found = std::find(choices.begin(), choices.end(), lower_case(word));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  if (choices.empty())
    fail(fmt::format("\"{}\" is not defined in this file. Add a table for it.", printable(word)));
  fail(fmt::format("\"{}\" is not known. {}It can be {}.", printable(word),
                   suggestion(word, choices), list_choices(choices)));
}

std::vector<TomlValue> TomlValue::items(std::string_view form,
                                        std::optional<std::size_t> count) const {
  const toml::array* array = node_->as_array();
  if (array == nullptr || (count && array->size() != *count))
    fail(fmt::format("expected {}.", form));
  std::vector<TomlValue> values;
  values.reserve(array->size());
  for (const toml::node& item : *array) values.emplace_back(item, key_, *file_);
  return values;
}

void TomlValue::allow_only(std::span<const std::string_view> keys) const {
  for (const auto& [key, node] : table()) {
    if (std::find(keys.begin(), keys.end(), key.str()) != keys.end()) continue;
    child(node, key.str())
        .fail(fmt::format("unknown key. {}Here a key can be {}.", suggestion(key.str(), keys),
                          list_choices(keys)));
  }
}

std::optional<TomlValue> TomlValue::find(std::string_view key) const {
  const toml::node* node = table().get(key);
  if (node == nullptr) return std::nullopt;
  return child(*node, key);
}

void TomlValue::fail_for_lack_of(std::string_view key, std::string_view example) const {
  child(*node_, key).fail(fmt::format("missing. Add a line such as: {} = {}", key, example));
}

std::vector<std::pair<std::string, TomlValue>> TomlValue::entries() const {
  std::vector<std::pair<std::string, TomlValue>> entries;
  for (const auto& [key, node] : table()) entries.emplace_back(key.str(), child(node, key.str()));
  std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
    return a.second.node_->source().begin < b.second.node_->source().begin;
  });
  return entries;
}

const toml::table& TomlValue::table() const {
  if (!node_->is_table())
    fail(fmt::format("expected a table. Start it with [{}], in single brackets.", key_));
  return *node_->as_table();
}

TomlValue TomlValue::child(const toml::node& node, std::string_view key) const {
  return {node, key_.empty() ? printable(key) : key_ + "." + printable(key), *file_};
}

}  // namespace salvo
