#include "world/scene/scene_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "support/overloaded.hpp"
#include "world/scene/schema.hpp"

namespace salvo {
namespace {

/// The order of a file's tables. Any others come after these.
constexpr auto table_order = std::to_array<std::string_view>(
    {"", "level", "goal", "pool", "cannon", "weapon", "projectile", "reaction", "emitter", "shot",
     "fill", "rubble", "switch", "well", "wind_zone", "ground", "body", "joint"});

std::string in_quotes(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char byte : text) {
    if (byte == '"' || byte == '\\') literal += '\\';
    literal += byte < ' ' || byte == 0x7F ? fmt::format("\\u{:04X}", byte)
                                          : std::string(1, static_cast<char>(byte));
  }
  return literal + '"';
}

std::string as_key(std::string_view name) {
  const bool bare =
      !name.empty() &&
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_") ==
          std::string::npos;
  return bare ? std::string(name) : in_quotes(name);
}

template <class Number>
std::string numerals(Number number) {
  return number == 0 ? "0" : fmt::to_string(number);  // Never "-0".
}

std::string numerals(b2Vec2 pair) {
  return fmt::format("[{}, {}]", numerals(pair.x), numerals(pair.y));
}

template <class List, class Write>
std::string bracketed(const List& list, const Write& write) {
  std::string text;
  for (const auto& item : list) text += (text.empty() ? "" : ", ") + write(item);
  return '[' + text + ']';
}

std::string literal(const Key& key, Value value) {
  return std::visit(
      Overloaded{
          [](bool* flag) { return fmt::to_string(*flag); },
          [&](std::uint32_t* whole) {
            return key.notation == Notation::rgb ? fmt::format("\"#{:06X}\"", *whole)
                                                 : numerals(*whole);
          },
          [](std::string* text) { return in_quotes(*text); },
          [&](Choice* choice) { return in_quotes(key.choices[choice->index]); },
          [](Range* range) { return numerals(b2Vec2(range->low, range->high)); },
          [](b2AABB* box) {
            return fmt::format("[{}, {}]", numerals(box->lowerBound), numerals(box->upperBound));
          },
          [](JoinedBodies* bodies) {
            return bracketed(*bodies,
                             [](auto body) { return body ? numerals(*body) : in_quotes("world"); });
          },
          [](std::vector<std::string>* list) { return bracketed(*list, in_quotes); },
          [](auto* numbers) {
            if constexpr (requires { numbers->begin(); }) {
              return bracketed(*numbers, [](auto item) { return numerals(item); });
            } else {
              return numerals(*numbers);
            }
          },
      },
      value);
}

class TomlWriter final : public KeyVisitor {
 public:
  bool visit(const Key& key, Value value) override {
    add(key, literal(key, value));
    return false;
  }
  bool is_given(const Key& /*key*/, CallbackRef<bool()> is_unusual) override {
    return is_unusual();
  }
  void table(const Key& key, Contents contents) override {
    if (key.notation != Notation::one_line)
      return section(key, fmt::format("[{}]", key.name), contents);
    in_braces_.emplace();
    contents();
    const std::string pairs = *std::exchange(in_braces_, std::nullopt);
    add(key, "{ " + pairs + " }");
  }
  void list_item(const Key& key, std::size_t /*index*/, Contents contents) override {
    section(key, fmt::format("[[{}]]", key.name), contents);
  }
  void named_table(const Key& key, std::string_view name, Contents contents) override {
    section(key, fmt::format("[{}.{}]", key.name, as_key(name)), contents);
  }

  [[nodiscard]] std::string text() const {
    std::string whole;
    for (const auto& [place, part] : sections_) whole += part;
    return whole;
  }

 private:
  void add(const Key& key, const std::string& value) {
    const std::string pair = as_key(key.name) + " = " + value;
    if (in_braces_) {
      *in_braces_ += (in_braces_->empty() ? "" : ", ") + pair;
    } else {
      sections_[section_].append(pair) += '\n';
    }
  }
  void section(const Key& key, const std::string& header, Contents contents) {
    section_ = std::ranges::find(table_order, key.name) - table_order.begin();
    sections_[section_] += '\n' + header + '\n';
    contents();
    section_ = 0;
  }

  std::map<std::ptrdiff_t, std::string> sections_;  ///< By place in `table_order`.
  std::ptrdiff_t section_ = 0;
  std::optional<std::string> in_braces_;
};

}  // namespace

std::string to_toml(const Scene& scene) {
  TomlWriter writer;
  Schema(writer, scene).scene(const_cast<Scene&>(scene));  // It sets nothing.
  return writer.text();
}

}  // namespace salvo
