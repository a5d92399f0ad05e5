#pragma once

#include <array>
#include <cstdint>
#include <salvo/pool/body_pool.hpp>
#include <span>
#include <vector>

namespace salvo {

/// The bodies that have just left the parking lot or come back to it. A real one jumps there within
/// a tick, so these are kept for a moment to show the way that it went.
class ParkingTraffic {
 public:
  /// Only the first slots are followed. They are the first to be lent.
  static constexpr std::uint32_t slots_followed = 400;

  struct Trip {
    static constexpr float length_s = 0.55F;

    std::uint32_t slot;
    b2Vec2 far_end;  ///< In the world: where its shot is, or ended.
    bool is_return;
    float age_s = 0;
  };

  ParkingTraffic() { trips_.reserve(most_trips); }

  /// Call after each tick.
  void observe(const BodyPool& pool);
  void update(float elapsed_s);
  [[nodiscard]] std::span<const Trip> trips() const { return trips_; }

 private:
  /// More would hide the game.
  static constexpr std::size_t most_trips = 8;

  struct Seen {
    Handle loan;
    b2Vec2 position{0, 0};
  };

  void start(const Trip& trip);

  std::array<Seen, slots_followed> seen_{};
  std::vector<Trip> trips_;
};

}  // namespace salvo
