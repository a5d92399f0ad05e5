#pragma once

#include <span>
#include <vector>

#include "world/earth/field.hpp"

namespace salvo::earth {

/// Finds the parts of a field that a change has left with nothing to hold them. It searches outward
/// from the change and stops at the first hold, so the size of the field does not matter.
class LooseParts {
 public:
  /// A part of more samples than this holds itself up. That is 600 m².
  static constexpr std::size_t most_samples = 9600;
  /// So does one of more than this, or 40 m², that reaches down to the floor of the world.
  static constexpr std::size_t most_samples_on_floor = 640;

  struct Holds {
    std::int32_t floor_row = INT32_MIN;
    /// Asked about a whole part, if nothing else holds it.
    CallbackRef<bool(std::span<const Index>)> is_held;
  };
  /// It may take the part out of the field.
  using Visit = CallbackRef<void(std::span<const Index>)>;

  LooseParts();

  /// After a cut that emptied the samples in `dug`. If none of the parts round it is held,
  /// as of an island in the sky, the largest stays.
  void after_cut(Field& field, std::span<const Index> dug, const Holds& holds, Visit visit);
  /// After the samples in `added` were made solid. Any older ground holds them.
  void after_adding(Field& field, std::span<const Index> added, const Holds& holds, Visit visit);

  /// The samples that the latest search looked at.
  [[nodiscard]] std::size_t work() const { return labelled_.size(); }

 private:
  using Samples = Field::Cursor<Field::Tiles>;
  using Label = Sample::Label;
  /// In `labelled_`.
  struct Run {
    std::size_t first;
    std::size_t count;
  };

  /// Labels the part that `seed` is in, or enough of it to find a hold. True if it is held.
  bool search(Samples& samples, Index seed, const Holds& holds, Label fresh);
  void finish(Samples& samples, Visit visit);
  [[nodiscard]] std::span<const Index> samples_of(Run run) const {
    return std::span(labelled_).subspan(run.first, run.count);
  }

  std::vector<Index> labelled_;
  std::vector<Index> stack_;
  std::vector<Run> loose_;
};

}  // namespace salvo::earth
