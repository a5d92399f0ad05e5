#pragma once

#include <optional>
#include <string>
#include <vector>

#include "world/scene/key.hpp"
#include "world/scene/toml_table.hpp"

namespace salvo {

/// Sets the keys of a schema from a TOML file. It throws InputError naming the file, line, key and
/// remedy.
class TomlReader final : public KeyVisitor {
 public:
  /// Reads a table, and then refuses any key in it that `contents` did not ask for.
  void read(const TomlValue& table, Contents contents);
  /// The keys that were asked for in the latest table to be read.
  [[nodiscard]] const std::vector<std::string_view>& keys_asked() const { return last_asked_; }

  bool visit(const Key& key, Value value) override;
  bool is_given(const Key& key, CallbackRef<bool()> /*is_unusual*/) override {
    return find(key).has_value();
  }
  bool is_present(const Key& key, bool /*is_there_now*/) override { return find(key).has_value(); }
  void table(const Key& key, Contents contents) override { read(require(key), contents); }
  std::size_t list_size(const Key& key, std::size_t size_now) override;
  void list_item(const Key& key, std::size_t index, Contents contents) override;
  std::vector<std::string> names_under(const Key& key) override;
  void named_table(const Key& key, std::string_view name, Contents contents) override;
  [[nodiscard]] bool checks() const override { return !open_.back().refusal; }
  void refuse(const Key& key, const Problem& problem) override;

 private:
  struct OpenTable {
    TomlValue table;
    std::vector<std::string_view> asked = {};
    std::vector<TomlValue> list = {};  ///< The latest list that was asked for.
    /// It waits for the end of the table, since a mistyped key may be its cause.
    std::optional<std::pair<TomlValue, std::string>> refusal = {};
  };

  std::optional<TomlValue> find(const Key& key);
  TomlValue require(const Key& key);

  std::vector<OpenTable> open_;
  std::vector<std::string_view> last_asked_;
};

}  // namespace salvo
