#include "world/scene/validation.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/overloaded.hpp"
#include "world/scene/schema.hpp"

namespace salvo {
namespace {

class Validator final : public KeyVisitor {
 public:
  bool visit(const Key& key, Value value) override {
    const auto number = [&](auto one) {
      if (const auto fault = key.limits.fault(one)) refuse(key, {*fault});
    };
    const auto pair = [&](b2Vec2 both) {
      number(both.x);
      number(both.y);
    };
    std::visit(Overloaded{
                   [&](float* one) {
                     if (key.notation != Notation::or_infinity || *one != INFINITY) number(*one);
                   },
                   [&](double* one) { number(*one); },
                   [&](std::uint32_t* whole) {
                     if (key.notation == Notation::plain) number(static_cast<double>(*whole));
                   },
                   [&](b2Vec2* both) { pair(*both); },
                   [&](Range* range) {
                     pair({range->low, range->high});
                     if (range->low > range->high && key.notation != Notation::any_order)
                       refuse(key, {fmt::format("the range runs backwards. Make it {} to {}.",
                                                range->high, range->low)});
                   },
                   [&](b2AABB* box) {
                     pair(box->lowerBound);
                     pair(box->upperBound);
                   },
                   [&](std::array<std::uint32_t, 2>* counts) {
                     for (const double count : *counts) number(count);
                   },
                   [&](std::vector<float>* list) { std::ranges::for_each(*list, number); },
                   [&](std::vector<b2Vec2>* list) { std::ranges::for_each(*list, pair); },
                   [](const auto* /*without_limits*/) {},
               },
               value);
    return false;
  }
  void table(const Key& key, Contents contents) override {
    path_.push_back(key.name);
    contents();
    path_.pop_back();
  }
  void named_table(const Key& key, std::string_view name, Contents contents) override {
    table(key, [&] { table({name, key.label}, contents); });
  }
  std::size_t list_size(const Key& key, std::size_t size_now) override {
    if (static_cast<double>(size_now) > key.limits.high) refuse(key, {too_many_tables(key)});
    return size_now;
  }
  /// Rules take their values to be within the limits.
  [[nodiscard]] bool checks() const override { return faults.empty(); }
  void refuse(const Key& key, const Problem& problem) override {
    std::vector<std::string_view> path = path_;
    if (!key.name.empty()) path.push_back(key.name);
    faults.push_back({fmt::to_string(fmt::join(path, ".")), key.label, problem});
  }

  std::vector<Fault> faults;

 private:
  std::vector<std::string_view> path_;
};

}  // namespace

std::vector<Fault> validate(const Scene& scene) {
  Validator validator;
  Schema(validator, scene).scene(const_cast<Scene&>(scene));  // It sets nothing.
  return std::move(validator.faults);
}

}  // namespace salvo
