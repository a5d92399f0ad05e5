#pragma once

#include <vector>

#include "world/sim/impacts.hpp"
#include "world/sim/soil.hpp"
#include "world/sim/tick_budget.hpp"

namespace salvo {

/// What blasts, blows and weapons do to earth: how large a hole each makes, and where its soil
/// goes. Work that a tick's budget has no room for waits for the next.
class Digging {
 public:
  static constexpr std::size_t max_waiting = 256;
  static constexpr std::size_t max_bores = 32;
  static constexpr float largest_crater_m = 12;

  /// A shot that is on its way through the earth.
  struct Bore {
    std::uint32_t shot_id;
    KindId kind;
    b2Vec2 position;
    b2Vec2 direction;
    TunnelDef left;  ///< Its length is what is still to go.
    std::optional<BlastDef> blast;
  };

  /// Keeps the references.
  Digging(const b2World& world, const Props& props, Earth& earth, Soil& soil, TickBudget& budget,
          Events& events, std::uint64_t seed);

  // These two cut nothing yet, so the fixtures of the tick's other hits stay good.
  void note_hit(const Hit& hit, const ProjectileDef& kind);
  void note_blow(const Impact& impact);

  void blow_crater(b2Vec2 centre, const BlastDef& blast);
  void raise_mound(b2Vec2 centre, float radius_m);
  /// It throws little of the earth, or a tunnel would fill as it was dug.
  void dig_by_hand(const earth::Capsule& stroke, float share_thrown = 0.08F);
  /// Once a tick. `explode` is told of each bore that has reached its end with a blast.
  void advance(CallbackRef<void(b2Vec2, const BlastDef&)> explode);

  [[nodiscard]] bool is_boring(const Shot& shot) const;
  [[nodiscard]] bool is_busy() const { return !waiting_.empty() || !bores_.empty(); }
  [[nodiscard]] std::span<const Bore> bores() const { return bores_; }
  void add_state_to(Hasher& hasher) const;

 private:
  struct Job {
    enum class Type : std::uint8_t { crater, dent, mound };
    Type type;
    b2Vec2 centre;
    float radius_m;
  };

  void note_dent(b2Vec2 point, float energy_j, float most_radius_m);
  void put_off(const Job& job);
  void carry_out(const Job& job);
  /// True while it goes on.
  bool bore_on(Bore& bore);
  /// How far a ray gets before it meets rock or steel, which shield the earth behind them.
  [[nodiscard]] float reach_along(b2Vec2 from, b2Vec2 direction, float length_m) const;

  const b2World& world_;
  const Props& props_;
  Earth& earth_;
  Soil& soil_;
  TickBudget& budget_;
  Events& events_;
  Random random_;
  std::vector<Job> waiting_;
  std::vector<Bore> bores_;
};

}  // namespace salvo
