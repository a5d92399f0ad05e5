#pragma once

#include <any>
#include <functional>
#include <initializer_list>
#include <span>
#include <string_view>

#include "game/ui/ui.hpp"
#include "world/scene/schema.hpp"

namespace salvo {

/// A change to one key, which makes the same change to any table that it then visits.
struct KeyEdit final : KeyVisitor {
  bool visit(const Key& key, Value target) override;
  bool is_present(const Key& key, bool is_there_now) override {
    return key.name == name ? is_there : is_there_now;
  }

  std::string name;
  bool is_there = true;
  std::any value;  ///< Empty if the key was only made present or absent.
};

/// Shows the keys of a schema as fields, and remembers whether any of them was changed. A key's
/// limits bound dragging. A number that is typed past them is refused when the draft is committed.
class Form final : public KeyVisitor {
 public:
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

  bool visit(const Key& key, Value value) override;
  bool is_present(const Key& key, bool is_there_now) override;
  void table(const Key& key, Contents contents) override;
  /// For a form that shows one of several things and edits them all. Giving a field the value that
  /// it already shows is then an edit. The keys named in `left_out` get no field.
  void stand_for_several(std::initializer_list<std::string_view> left_out) {
    is_for_several_ = true;
    left_out_ = left_out;
  }

  // For what is not one key. Each gives true if it was changed.
  bool note(bool edited) {
    changed_ = changed_ || edited;
    return edited;
  }
  bool flag(const char* label, bool& value);
  bool button(const char* label);
  bool choice(const char* label, std::size_t& index, std::span<const std::string_view> choices);
  bool corners(b2AABB& box);

  [[nodiscard]] bool changed() const { return changed_; }
  /// The latest change to a key.
  [[nodiscard]] const KeyEdit& edit() const { return edit_; }
  [[nodiscard]] Ui& ui() const { return ui_; }

 private:
  [[nodiscard]] bool shows(const Key& key) const;
  bool field(const Key& key, Value value);
  bool number(const Key& key, float& value);
  bool count(const Key& key, std::uint32_t& value);
  bool pair(const char* label, float& first, float& second);
  bool region(const Key& key, b2AABB& box);
  bool drag(const Label& id, float& value, const Limits& limits = {});
  /// Notes where the last item is.
  void place(const char* label);
  /// The same for a field that is about to be shown, and will have its label beside it.
  void place_next(const char* label);
  void name(const char* label);

  Ui& ui_;
  bool changed_ = false;
  bool is_for_several_ = false;
  KeyEdit edit_;
  std::vector<std::string_view> left_out_;
};

/// A file calls the first material "none", and the editor calls it what it looks like.
std::vector<std::string_view> shown_materials(std::span<const std::string_view> names);

/// For Form::edit_copy: one item of one of a scene's lists.
template <class List>
auto item_of(List Scene::*list, std::size_t index) {
  return [=](auto& scene) -> auto& {
    return (scene.*list)[index];
  };
}

}  // namespace salvo
