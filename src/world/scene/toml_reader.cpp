#include "world/scene/toml_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "flight/geometry/boxes.hpp"
#include "support/overloaded.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

std::uint32_t colour_in(const TomlValue& value, bool has_opacity) {
  std::string text = value.text();
  if (has_opacity && text.size() == 7) text += "FF";
  const auto colour = text.size() == (has_opacity ? 9 : 7) && text[0] == '#'
                          ? parse_exactly<std::uint32_t>(text.substr(1), 16)
                          : std::nullopt;
  if (!colour)
    value.fail(fmt::format("expected a colour. Write it as \"#FFC15E\"{}.",
                           has_opacity ? ", or with opacity as \"#FFC15E80\"" : ""));
  return *colour;
}

/// `[low, high]`, or one number for both.
Range range_in(const TomlValue& value, const Key& key) {
  const bool is_ordered = key.notation != Notation::any_order;
  if (is_ordered && value.is_number()) return {value.number(key.limits), value.number(key.limits)};
  const b2Vec2 ends = value.pair(key.limits);
  if (is_ordered && ends.x > ends.y)
    value.fail(fmt::format("the range runs backwards. Write [{}, {}].", ends.y, ends.x));
  return {ends.x, ends.y};
}

b2AABB box_in(const TomlValue& value, const Key& key) {
  const auto both = value.items("two corners, as in [[-10.0, 0.0], [10.0, 5.0]]", 2);
  const b2AABB box{both[0].pair(key.limits), both[1].pair(key.limits)};
  return key.notation == Notation::any_order ? box_between(box.lowerBound, box.upperBound) : box;
}

JoinedBodies bodies_in(const TomlValue& value, const Key& key) {
  constexpr std::array<std::string_view, 1> world{"world"};
  JoinedBodies joined;
  const auto items = value.items("two bodies, as in [\"world\", 3]", 2);
  for (std::size_t end = 0; end < joined.size(); ++end) {
    if (!items[end].is_text() || items[end].one_of(world) != 0)
      joined.at(end) = items[end].whole_number(key.limits);
  }
  return joined;
}

}  // namespace

void TomlReader::read(const TomlValue& table, Contents contents) {
  open_.push_back({table});
  contents();
  OpenTable closed = std::move(open_.back());
  open_.pop_back();
  closed.table.allow_only(closed.asked);
  if (closed.refusal) closed.refusal->first.fail(closed.refusal->second);
  last_asked_ = std::move(closed.asked);
}

bool TomlReader::visit(const Key& key, Value value) {
  const TomlValue given = require(key);
  const Limits& limits = key.limits;
  const auto each = [&](auto* list, std::string_view form, const auto& read_item) {
    list->clear();
    for (const TomlValue& item : given.items(form)) list->emplace_back(read_item(item));
  };
  std::visit(
      Overloaded{
          [&](bool* flag) { *flag = given.flag(); },
          [&](float* number) {
            *number = key.notation == Notation::or_infinity && given.is_infinity()
                          ? INFINITY
                          : given.number(limits);
          },
          [&](double* number) { *number = given.precise_number(limits); },
          [&](std::uint32_t* whole) {
            *whole = key.notation == Notation::plain
                         ? given.whole_number(limits)
                         : colour_in(given, key.notation == Notation::rgba);
          },
          [&](std::string* text) { *text = given.text(); },
          [&](Choice* choice) { choice->index = given.one_of(key.choices); },
          [&](b2Vec2* pair) { *pair = given.pair(limits); },
          [&](Range* range) { *range = range_in(given, key); },
          [&](b2AABB* box) { *box = box_in(given, key); },
          [&](std::array<std::uint32_t, 2>* counts) {
            const auto both = given.items("two whole numbers, as in [3, 2]", 2);
            *counts = {both[0].whole_number(limits), both[1].whole_number(limits)};
          },
          [&](JoinedBodies* bodies) { *bodies = bodies_in(given, key); },
          [&](std::vector<float>* list) {
            each(list, "a list of numbers, as in [0.2, 1.0, 0.5]",
                 [&](const TomlValue& item) { return item.number(limits); });
          },
          [&](std::vector<b2Vec2>* list) {
            each(list, "a list of points, as in [[-1, 0], [1, 0], [0, 2]]",
                 [&](const TomlValue& item) { return item.pair(limits); });
          },
          [&](std::vector<std::string>* list) {
            each(list, "a list of names, as in [\"cannonball\"]",
                 [&](const TomlValue& item) { return key.choices[item.one_of(key.choices)]; });
          },
      },
      value);
  return true;
}

std::size_t TomlReader::list_size(const Key& key, std::size_t /*size_now*/) {
  const auto given = find(key);
  if (!given) return 0;
  std::vector<TomlValue>& list = open_.back().list;
  list = given->items(
      fmt::format("a list of tables. Start each with [[{}]], in double brackets", key.name));
  const auto most = static_cast<std::size_t>(key.limits.high);
  if (list.size() > most) list[most].fail(too_many_tables(key));
  return list.size();
}

void TomlReader::list_item(const Key& /*key*/, std::size_t index, Contents contents) {
  read(TomlValue(open_.back().list[index]), contents);
}

std::vector<std::string> TomlReader::names_under(const Key& key) {
  const auto given = find(key);
  if (!given) return {};
  std::vector<std::string> names;
  for (const auto& [name, value] : given->entries()) {
    if (static_cast<double>(names.size()) == key.limits.high) value.fail(too_many_tables(key));
    names.push_back(name);
  }
  return names;
}

void TomlReader::named_table(const Key& key, std::string_view name, Contents contents) {
  read(require(key).find(name).value(), contents);
}

void TomlReader::refuse(const Key& key, const Problem& problem) {
  OpenTable& open = open_.back();
  if (open.refusal) return;
  open.refusal.emplace(key.name.empty() ? open.table : find(key).value_or(open.table),
                       problem.in_file);
}

std::optional<TomlValue> TomlReader::find(const Key& key) {
  OpenTable& open = open_.back();
  if (std::ranges::find(open.asked, key.name) == open.asked.end()) open.asked.push_back(key.name);
  return open.table.find(key.name);
}

TomlValue TomlReader::require(const Key& key) {
  if (auto given = find(key)) return *given;
  const OpenTable& open = open_.back();
  for (const auto& [name, value] : open.table.entries()) {
    if (is_mistyping_of(name, key.name) && std::ranges::count(open.asked, name) == 0)
      value.fail(fmt::format("unknown key. Did you mean \"{}\"?", key.name));
  }
  open.table.fail_for_lack_of(key.name, key.example);
}

}  // namespace salvo
