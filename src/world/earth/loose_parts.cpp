#include "world/earth/loose_parts.hpp"

#include <algorithm>

namespace salvo::earth {
namespace {

/// The last is followed first, and the floor is the likeliest hold.
constexpr std::array<Index, 4> sample_sides{{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};

}  // namespace

LooseParts::LooseParts() {
  labelled_.reserve(4096);
  stack_.reserve(2048);
  loose_.reserve(16);
}

void LooseParts::after_cut(Field& field, std::span<const Index> dug, const Holds& holds,
                           Visit visit) {
  labelled_.clear();
  loose_.clear();
  Samples samples = field.cursor();
  bool any_is_held = false;
  for (const Index hole : dug) {
    for (const Index side : sample_sides) {
      if (const Sample rim = samples[hole + side]; rim.is_solid && rim.label == Label::none)
        any_is_held |= search(samples, hole + side, holds, Label::none);
    }
  }
  if (!any_is_held && !loose_.empty())
    loose_.erase(std::ranges::max_element(loose_, {}, &Run::count));
  finish(samples, visit);
}

void LooseParts::after_adding(Field& field, std::span<const Index> added, const Holds& holds,
                              Visit visit) {
  labelled_.clear();
  loose_.clear();
  Samples samples = field.cursor();
  for (const Index sample : added) samples.find(sample)->label = Label::added;
  for (const Index seed : added) {
    if (samples[seed].label == Label::added) search(samples, seed, holds, Label::added);
  }
  finish(samples, visit);
}

/// It goes through the samples whose label is `fresh`. Any other that is solid, and is not in this
/// search already, is a hold.
bool LooseParts::search(Samples& samples, Index seed, const Holds& holds, Label fresh) {
  Run run{labelled_.size(), 0};
  bool is_held = false;
  bool is_on_floor = false;
  const auto reach = [&](Index index) {
    Sample* sample = samples.find(index);
    if (sample == nullptr || !sample->is_solid || sample->label == Label::reached) return;
    is_held |= sample->label != fresh;
    if (sample->label != fresh) return;
    sample->label = Label::reached;
    is_on_floor |= index.y <= holds.floor_row;
    labelled_.push_back(index);
    stack_.push_back(index);
    is_held |= ++run.count > (is_on_floor ? most_samples_on_floor : most_samples);
  };
  stack_.clear();
  reach(seed);
  while (!stack_.empty() && !is_held) {
    const Index from = stack_.back();
    stack_.pop_back();
    for (const Index side : sample_sides) reach(from + side);
  }
  if (!is_held && !holds.is_held(samples_of(run))) {
    loose_.push_back(run);
    return false;
  }
  for (const Index sample : samples_of(run)) samples.find(sample)->label = Label::held;
  return true;
}

void LooseParts::finish(Samples& samples, Visit visit) {
  for (const Index sample : labelled_) samples.find(sample)->label = Label::none;
  for (const Run run : loose_) visit(samples_of(run));
}

}  // namespace salvo::earth
