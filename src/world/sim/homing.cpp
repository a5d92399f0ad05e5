#include "world/sim/homing.hpp"

#include <tuple>

#include "world/sim/filters.hpp"

namespace salvo {

ObstacleId homing_target(const Projectiles& shots, KindId kind, b2Vec2 point) {
  if (shots.kind(kind).homing_rad_s == 0) return {};
  const ShotFilter props{make_filter(category::shot, category::hard | category::pierceable)};
  const b2Body* nearest = nullptr;
  // The older of two wins a tie, so that the order of the search does not matter.
  std::tuple<float, std::uint64_t> least(b2_maxFloat, 0);
  const auto consider = [&](const ObstaclePart& part) {
    const b2Body* body = part.fixture->GetBody();
    if (const std::tuple rank(b2Distance(body->GetWorldCenter(), point), part.serial);
        rank < least) {
      least = rank;
      nearest = body;
    }
    return true;
  };
  // Ever wider, so that in a large scene the cost follows what is near.
  for (int reach_m = 2; reach_m <= 32'768; reach_m *= 4) {
    shots.obstacles().for_each_near({point, point, static_cast<float>(reach_m)}, props, consider);
    if (std::get<float>(least) <= static_cast<float>(reach_m)) break;
  }
  return nearest != nullptr ? shots.obstacles().id_of(*nearest) : ObstacleId();
}

}  // namespace salvo
