#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "game/ui/ui.hpp"

namespace salvo {

/// The inspector's fields, which remember whether any of them was changed. Their ranges are only
/// for dragging; the scene's reader has the last word.
class Form {
 public:
  static constexpr NumberRule counting{.low = 0, .whole = true};

  explicit Form(Ui& ui) : ui_(ui) {}

  /// Asks for `change` to be made to the draft.
  template <class Change>
  void request(Change change) {
    ui_.requests.emplace_back(
        EditorChange{[change](Editor& editor) { change(editor.change_draft()); }});
  }
  /// Shows `fields` for a copy of a part of the draft, and if they change it asks for it to be put
  /// back. `find` gives that part of any scene.
  template <class Find, class Fields>
  void edit_copy(const Scene& draft, Find find, Fields fields) {
    auto copy = std::invoke(find, draft);
    Form form(ui_);
    fields(copy, form);
    if (form.changed()) request([find, copy](Scene& scene) { std::invoke(find, scene) = copy; });
  }

  // Each gives true if it was changed.
  bool note(bool edited) {
    changed_ = changed_ || edited;
    return edited;
  }
  bool number(const char* label, float& value, float low, float high);
  /// For a rate, which is kept to hundredths.
  bool number(const char* label, double& value, float low, float high);
  bool count(const char* label, std::uint32_t& value, std::uint32_t least = 0);
  bool pair(const char* label, float& first, float& second, const NumberRule& rule = {});
  bool flag(const char* label, bool& value);
  bool button(const char* label);
  bool choice(const char* label, std::size_t& index, std::span<const std::string_view> choices);
  /// `usual` is what it starts from when it is given one of its own.
  bool colour(std::optional<std::uint32_t>& value, Colour usual);

  /// A checkbox that makes or removes an optional part. True if it is there.
  template <class Part>
  bool part(const char* label, std::optional<Part>& value, const Part& fresh) {
    if (bool present = value.has_value(); flag(label, present))
      value = present ? std::optional(fresh) : std::nullopt;
    return value.has_value();
  }
  [[nodiscard]] bool changed() const { return changed_; }
  [[nodiscard]] Ui& ui() const { return ui_; }

 private:
  bool drag(const Label& id, float& value, const NumberRule& rule, float low = 0, float high = 0);
  /// Notes where the last item is.
  void place(const char* label);
  void name(const char* label);

  Ui& ui_;
  bool changed_ = false;
};

/// For Form::edit_copy: one item of one of a scene's lists.
template <class List>
auto item_of(List Scene::*list, std::size_t index) {
  return [=](auto& scene) -> auto& {
    return (scene.*list)[index];
  };
}

}  // namespace salvo
