#include "world/sim/homing.hpp"

#include <tuple>

#include "flight/geometry/boxes.hpp"
#include "world/sim/filters.hpp"

namespace salvo {

ObstacleId homing_target(const Projectiles& shots, KindId kind, b2Vec2 point) {
  if (shots.kind(kind).homing_rad_s == 0) return {};
  ObstacleId nearest;
  // The older of two wins a tie, so that the order of the search does not matter.
  std::tuple<float, std::uint64_t> least(b2_maxFloat, 0);
  const auto consider = [&](const b2Fixture& fixture) {
    if ((fixture.GetFilterData().categoryBits & (category::hard | category::pierceable)) == 0)
      return;
    const b2Body& body = *fixture.GetBody();
    const ObstacleId id = shots.obstacles().id_of(body);
    if (const std::tuple rank(b2Distance(body.GetWorldCenter(), point), id.serial); rank < least) {
      least = rank;
      nearest = id;
    }
  };
  // Ever wider, so that in a large scene the cost follows what is near.
  for (int reach_m = 2; reach_m <= 32'768; reach_m *= 4) {
    shots.obstacles().for_each_in(inflated({point, point}, static_cast<float>(reach_m)), consider);
    if (std::get<float>(least) <= static_cast<float>(reach_m)) break;
  }
  return nearest;
}

}  // namespace salvo
