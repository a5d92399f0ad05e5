#include "flight/grains/grain_store.hpp"

namespace salvo {

void GrainStore::add(const Shot& shot) {
  context_.registry.move(shot.entry, ShotPlace::Store::grains, grains_.size());
  note_deadline(grains_.emplace_back(GrainState::from(shot, context_.clock.now())));
  ++live_[shot.kind];
}

void GrainStore::remove(std::size_t slot) {
  --live_[grains_[slot].kind];
  grains_[slot] = grains_.back();
  grains_.pop_back();
  if (slot < grains_.size())
    context_.registry.move(grains_[slot].entry, ShotPlace::Store::grains, slot);
}

void GrainStore::note_slots() {
  if (!context_.registry.keeps_places()) return;
  for (std::size_t slot = 0; slot < grains_.size(); ++slot)
    context_.registry.move(grains_[slot].entry, ShotPlace::Store::grains, slot);
}

void GrainStore::note_deadline(const GrainState& grain) {
  if (context_.never_expires(grain.handle())) return;
  if (!first_deadline_ || has_passed(grain.deadline, *first_deadline_))
    first_deadline_ = grain.deadline;
}

void GrainStore::list_expired(std::vector<std::uint32_t>& slots) {
  const std::uint32_t time = context_.clock.next().time;
  if (!first_deadline_ || !has_passed(*first_deadline_, time)) return;
  first_deadline_.reset();
  for (std::uint32_t slot = 0; slot < grains_.size(); ++slot) {
    const GrainState& grain = grains_[slot];
    if (!has_passed(grain.deadline, time)) {
      note_deadline(grain);
    } else if (!context_.never_expires(grain.handle())) {
      slots.push_back(slot);
    }
  }
}

}  // namespace salvo
