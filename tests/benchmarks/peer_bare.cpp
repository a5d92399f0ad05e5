#include <memory>
#include <vector>

#include "benchmarks/peers.hpp"

namespace salvo::benchmark {

Runner bare_position_update(std::size_t count) {
  struct Rows {
    std::vector<float> position, velocity;
  };
  const auto rows = std::make_shared<Rows>(
      Rows{std::vector<float>(2 * count, 0), std::vector<float>(2 * count, 1)});
  return {[=] {
            for (std::size_t i = 0; i < 2 * count; ++i)
              rows->position[i] += tick_s * rows->velocity[i];
          },
          [=] { return count; }};
}

}  // namespace salvo::benchmark
