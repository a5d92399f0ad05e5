#pragma once

#include <box2d/b2_collision.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "flight/geometry/point_index.hpp"
#include "flight/live/live_shots.hpp"

namespace salvo {

/// Finds the shots in a box. Box2D's tree has those with bodies. An index of the others would cost
/// more in each step than the step does, so they are scanned until there have been enough searches
/// between two steps to pay for one. From then on the cost follows the shots in the box.
class ShotSearch {
 public:
  ShotSearch(const ShotContext& context, const HeldShots& held, const CoastingFlight& rows,
             const GrainFlight& grains, const LiveShots& shots)
      : context_(context), held_(held), rows_(rows), grains_(grains), shots_(shots) {}

  /// Calls `visit` for each shot whose centre is in `box`. It must not add, move or end any.
  void for_each_within(const b2AABB& box, Projectiles::Visitor visit);
  /// Call it for each shot that is fired without a body.
  void note_fired(const Shot& shot) {
    if (index_.size() > 0) listed_.push_back({shot.position, shot.handle()});
  }
  /// Call it when shots have moved.
  void forget();

 private:
  struct Listed {
    b2Vec2 position;
    ShotHandle handle;
  };

  void index_if_worthwhile(const b2AABB& box);

  const ShotContext& context_;
  const HeldShots& held_;
  const CoastingFlight& rows_;
  const GrainFlight& grains_;
  const LiveShots& shots_;
  std::vector<Listed> listed_;  ///< Shots that have ended since are still here.
  PointIndex index_;            ///< Of the first of `listed_`; those fired since are not in it.
  std::size_t scanning_ = 0;    ///< Since the index was made or forgotten, in rows' worth.
};

}  // namespace salvo
