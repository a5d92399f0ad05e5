#include "flight/live/shot_search.hpp"

#include <algorithm>

#include "flight/box2d/world_access.hpp"

namespace salvo {

void ShotSearch::for_each_within(const b2AABB& box, Projectiles::Visitor visit) {
  if (!(box.lowerBound.x <= box.upperBound.x && box.lowerBound.y <= box.upperBound.y)) return;
  if (held_.size() > 0) {
    for_each_fixture_in(context_.world, box, [&](const b2Fixture& fixture) {
      const std::optional<Shot> shot = held_.find(fixture);
      if (shot && contains(box, shot->position)) visit(context_.with_user_data(*shot));
    });
  }
  index_if_worthwhile(box);
  if (index_.size() > 0) {
    const auto test = [&](std::size_t number) {
      if (!contains(box, listed_[number].position)) return;
      if (const std::optional<Shot> shot = shots_.find(listed_[number].handle)) visit(*shot);
    };
    index_.for_each_near(box, test);
    for (std::size_t number = index_.size(); number < listed_.size(); ++number) test(number);
    return;
  }
  for (const Storage storage : {Storage::row, Storage::grain})
    shots_.for_each({.storage = storage, .region = box}, visit);
}

void ShotSearch::forget() {
  listed_.clear();
  index_.clear();
  scanning_ = 0;
}

void ShotSearch::index_if_worthwhile(const b2AABB& box) {
  // Each is in units of scanning one row, which is done four at a time.
  constexpr std::size_t scanning_a_record = 6;
  constexpr std::size_t indexing_a_shot = 32;
  // Less takes a fraction of a millisecond, and so small scenes never allocate an index.
  constexpr std::size_t least_scanning = 400'000;
  const std::size_t count = rows_.size() + grains_.all().size();
  scanning_ += index_.size() > 0 ? scanning_a_record * (listed_.size() - index_.size())
                                 : rows_.size() + scanning_a_record * grains_.all().size();
  if (scanning_ <= std::max(indexing_a_shot * count, least_scanning)) return;
  forget();
  listed_.reserve(count);
  for (const Storage storage : {Storage::row, Storage::grain}) {
    shots_.for_each({.storage = storage}, [&](const Shot& shot) {
      listed_.push_back({shot.position, shot.handle()});
    });
  }
  index_.build(count, std::min(2.0F, 2 * box.GetExtents().x),
               [this](std::size_t number) { return listed_[number].position; });
}

}  // namespace salvo
