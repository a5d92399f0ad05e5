// The terms in which a schema states its keys, and the visitor that is shown them.
#pragma once

#include <box2d/b2_collision.h>

#include <array>
#include <cstdint>
#include <optional>
#include <salvo/pool/light_types.hpp>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "world/scene/machine_defs.hpp"
#include "world/scene/names.hpp"

namespace salvo {

/// The values that a number may take, both ends included.
struct Limits {
  double low = 0;
  double high = 0;
  std::string_view unit = {};

  /// Such as "Use a number from 0 to 1".
  [[nodiscard]] std::string remedy() const;
  /// Why a value is outside them, if it is. A float is compared with the nearest floats.
  template <class Real>
  [[nodiscard]] std::optional<std::string> fault(Real value) const;
};

namespace limits {
inline constexpr Limits density{0.001, 100'000, "kg/m²"};
inline constexpr Limits friction{0, 100};
}  // namespace limits

/// How a value is written, where its type does not say.
enum class Notation : std::uint8_t {
  plain,
  rgb,          ///< "#RRGGBB"
  rgba,         ///< The same, or "#RRGGBBAA".
  or_infinity,  ///< A number, or `inf`.
  any_order,    ///< Two numbers or corners, of which either may be the lower.
  one_line,     ///< A table in braces.
};

/// A key of a table. Its limits apply to each number in its value.
struct Key {
  std::string_view name;  ///< In a file. Empty to mean the table itself.
  const char* label;      ///< In the editor.
  Limits limits = {};
  Notation notation = Notation::plain;
  std::string_view example = {};                   ///< A value to suggest if it is missing.
  const char* checkbox = nullptr;                  ///< Makes it present, or infinite.
  const char* tip = nullptr;                       ///< A tooltip.
  std::span<const std::string_view> choices = {};  ///< The names of an index's values.
  bool has_field = true;  ///< False if the editor sets it by its tools, or not at all.

  [[nodiscard]] Key such_as(std::string_view value) const { return with(&Key::example, value); }
  [[nodiscard]] Key ticked_as(const char* text) const { return with(&Key::checkbox, text); }
  [[nodiscard]] Key explained(const char* text) const { return with(&Key::tip, text); }
  [[nodiscard]] Key hidden(bool is_hidden = true) const {
    return with(&Key::has_field, !is_hidden);
  }
  [[nodiscard]] Key among(std::span<const std::string_view> all) const {
    return with(&Key::choices, all);
  }

 private:
  template <class Member>
  [[nodiscard]] Key with(Member Key::*member, Member value) const {
    Key key = *this;
    key.*member = value;
    return key;
  }
};

/// One of a key's `choices`.
struct Choice {
  std::size_t index;
};

using Value = std::variant<bool*, float*, double*, std::uint32_t*, std::string*, Choice*, b2Vec2*,
                           Range*, b2AABB*, std::array<std::uint32_t, 2>*, JoinedBodies*,
                           std::vector<float>*, std::vector<b2Vec2>*, std::vector<std::string>*>;

/// What is wrong with a value, and the remedy.
struct Problem {
  std::string in_file;
  std::string in_editor = {};  ///< If the remedy there is another.
};

/// Is shown the keys of a table in order. The defaults suit one that sees all and changes nothing.
class KeyVisitor {
 public:
  using Contents = CallbackRef<void()>;

  virtual ~KeyVisitor() = default;

  /// True if it has set the value.
  virtual bool visit(const Key& key, Value value) = 0;
  /// Whether to visit a key that has a default. If not, it takes that default.
  virtual bool is_given(const Key& /*key*/, CallbackRef<bool()> /*is_unusual*/) { return true; }
  /// Whether a key that may be absent is to be there.
  virtual bool is_present(const Key& /*key*/, bool is_there_now) { return is_there_now; }
  virtual void table(const Key& /*key*/, Contents contents) { contents(); }

  /// The number of `[[key]]` tables that there are to be.
  virtual std::size_t list_size(const Key& /*key*/, std::size_t size_now) { return size_now; }
  virtual void list_item(const Key& key, std::size_t /*index*/, Contents contents) {
    table(key, contents);
  }
  /// The names of the `[key.NAME]` tables that it has to add.
  virtual std::vector<std::string> names_under(const Key& /*key*/) { return {}; }
  virtual void named_table(const Key& key, std::string_view /*name*/, Contents contents) {
    table(key, contents);
  }

  /// Whether it wants the rules to be tested.
  [[nodiscard]] virtual bool checks() const { return false; }
  virtual void refuse(const Key& /*key*/, const Problem& /*problem*/) {}
};

/// What a schema says its keys with. Each statement of a key is true if the visitor has set it.
class Keys {
 public:
  explicit Keys(KeyVisitor& visitor) : visitor_(visitor) {}
  KeyVisitor* operator->() const { return &visitor_; }

  template <class T>
  bool required(const Key& key, T& value) {
    if constexpr (std::is_enum_v<T>) {
      return chosen(key.among(names<T>), value);
    } else {
      return visitor_.visit(key, &value);
    }
  }
  /// An index into the key's `choices`.
  template <class Index>
  bool chosen(const Key& key, Index& index) {
    Choice choice{static_cast<std::size_t>(index)};
    if (!visitor_.visit(key, &choice)) return false;
    index = static_cast<Index>(choice.index);
    return true;
  }
  /// A file may leave it out, and is written without it if it has the usual value.
  template <class T>
  bool optional(const Key& key, T& value, const std::type_identity_t<T>& usual) {
    if (visitor_.is_given(key, [&] { return value != usual; })) return required(key, value);
    if (value != usual) value = usual;
    return false;
  }
  /// A file may leave it out, but is always written with it.
  template <class T>
  bool stated(const Key& key, T& value) {
    return visitor_.is_given(key, [] { return true; }) && required(key, value);
  }
  /// A value that follows from others until it is set. `usual` is what it now follows as.
  template <class T>
  void overriding(const Key& key, std::optional<T>& value, T usual) {
    T shown = value.value_or(usual);
    if (visitor_.is_given(key, [&] { return value.has_value(); }) && required(key, shown))
      value = shown;
  }
  /// Makes or removes a part that may be absent, and says whether it is there.
  template <class T>
  bool has(const Key& key, std::optional<T>& part, const std::type_identity_t<T>& fresh) {
    if (const bool is_wanted = visitor_.is_present(key, part.has_value());
        is_wanted != part.has_value())
      part = is_wanted ? std::optional(fresh) : std::nullopt;
    return part.has_value();
  }
  /// A value that may be absent. The editor starts it as `fresh`.
  template <class T>
  bool maybe(const Key& key, std::optional<T>& value, const std::type_identity_t<T>& fresh) {
    return has(key, value, fresh) && required(key, *value);
  }
  /// The `[[key]]` tables, of which there may be `key.limits.high`.
  template <class T, class Describe>
  void list(const Key& key, std::vector<T>& items, const Describe& describe) {
    if (const std::size_t size = visitor_.list_size(key, items.size()); size != items.size())
      items.resize(size);
    for (std::size_t i = 0; i < items.size(); ++i)
      visitor_.list_item(key, i, [&] { describe(items[i]); });
  }
  /// Refuses a key if a rule is broken.
  void forbid(bool is_broken, const Key& key, std::string_view in_file,
              std::string_view in_editor = {}) {
    if (is_broken && visitor_.checks())
      visitor_.refuse(key, {std::string(in_file), std::string(in_editor)});
  }

 private:
  KeyVisitor& visitor_;
};

/// For a list of more than `key.limits.high` tables.
std::string too_many_tables(const Key& key);

}  // namespace salvo
