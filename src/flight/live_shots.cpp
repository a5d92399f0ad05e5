#include "flight/live_shots.hpp"

namespace salvo {

std::optional<Shot> LiveShots::find(ShotHandle handle) const {
  const ShotPlace place = context_.registry.place(handle.entry);
  Shot shot;
  switch (place.store) {
    case ShotPlace::Store::none: return std::nullopt;
    case ShotPlace::Store::held: shot = context_.whole(held_.read(place.index)); break;
    case ShotPlace::Store::grains: shot = read(grains_.all()[place.index]); break;
    case ShotPlace::Store::rows:
      // The entry may have gone to a shot of another kind, which has more rows.
      if (handle.kind >= context_.kinds.size() || place.index >= rows_.rows(handle.kind).size())
        return std::nullopt;
      shot = read(handle.kind, place.index);
  }
  if (shot.handle() != handle) return std::nullopt;
  return shot;
}

bool LiveShots::set_velocity(ShotHandle handle, b2Vec2 velocity) {
  if (!find(handle)) return false;
  const ShotPlace place = context_.registry.place(handle.entry);
  if (place.store == ShotPlace::Store::held) {
    held_.set_velocity(place.index, velocity);
  } else if (place.store == ShotPlace::Store::rows) {
    rows_.rows(handle.kind).kick(place.index, velocity, context_.clock.now());
  } else {
    grains_.set_velocity(place.index, velocity);
  }
  return true;
}

bool LiveShots::end(ShotHandle handle, EndReason reason) {
  const std::optional<Shot> shot = find(handle);
  if (shot) end({*shot, reason});
  return shot.has_value();
}

std::size_t LiveShots::end_each(std::span<const ShotHandle> handles, EndReason reason) {
  // Backwards, since taking the last of a store moves no other.
  std::size_t count = 0;
  for (std::size_t i = handles.size(); i-- > 0;) count += end(handles[i], reason) ? 1 : 0;
  context_.events.reverse_latest_endings(count);
  return count;
}

void LiveShots::end(const Ending& ending) {
  const ShotPlace place = context_.registry.place(ending.shot.entry);
  context_.events.note_ending(ending.shot, ending.reason);
  if (place.store == ShotPlace::Store::held) {
    held_.remove(place.index);
  } else if (place.store == ShotPlace::Store::rows) {
    rows_.remove(ending.shot.kind, place.index);
  } else {
    grains_.remove(place.index);
  }
}

}  // namespace salvo
