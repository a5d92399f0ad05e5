#include "world/sim/state_hash.hpp"

#include <bit>

#include "support/random.hpp"

namespace salvo {
namespace {

class Hasher {
 public:
  Hasher& add(std::uint64_t bits) {
    value_ = mix(value_ + bits + 1);
    return *this;
  }
  Hasher& add(b2Vec2 vector) {
    // Adding zero turns -0 into +0, which is the same place.
    return add(std::uint64_t{std::bit_cast<std::uint32_t>(vector.x + 0.0F)} << 32U |
               std::bit_cast<std::uint32_t>(vector.y + 0.0F));
  }
  [[nodiscard]] std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace

std::uint64_t state_hash(const Simulation& simulation) {
  std::uint64_t shots = 0;  // A sum, so that their order does not matter.
  simulation.shots().for_each([&](const Shot& shot) {
    const std::uint64_t kind_and_age = std::uint64_t{shot.kind} << 32U | shot.age_ticks;
    shots += Hasher().add(kind_and_age).add(shot.position).add(shot.velocity).value();
  });

  const ShotCounters& counters = simulation.shots().counters();
  Hasher hasher;
  hasher.add(simulation.ticks()).add(shots).add(counters.fired).add(counters.dropped);
  for (const std::uint64_t ended : std::span(counters.ended).first(5)) hasher.add(ended);
  for (const Prop& prop : simulation.props()) {
    const b2Body& body = *prop.body;
    hasher.add(body.GetPosition()).add(body.GetLinearVelocity());
    hasher.add(b2Vec2(body.GetAngle(), body.GetAngularVelocity()));
    if (prop.toughness > 0) hasher.add(b2Vec2(prop.damage, prop.broken ? 1 : 0));
  }
  if (const LevelState* level = simulation.level())
    hasher.add(level->score()).add(static_cast<std::uint64_t>(level->outcome()));
  return hasher.value();
}

}  // namespace salvo
