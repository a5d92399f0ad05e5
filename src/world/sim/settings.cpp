#include "world/sim/settings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "support/errors.hpp"
#include "support/text.hpp"
#include "world/sim/fills.hpp"

namespace salvo {

Instructions chosen_instructions() {
  return std::getenv("SALVO_PORTABLE") == nullptr ? best_instructions() : Instructions::portable;
}

Settings default_settings(const Scene& scene) {
  return {
      .pool_size = scene.pool.size, .overflow = scene.pool.overflow, .flight = scene.pool.flight};
}

Settings overridden(Settings settings, const SettingsOverrides& overrides, const Scene& scene) {
  settings.pool_size = overrides.pool_size.value_or(settings.pool_size);
  settings.overflow = overrides.overflow.value_or(settings.overflow);
  settings.strategy = overrides.strategy.value_or(settings.strategy);
  settings.flight = overrides.flight.value_or(settings.flight);
  settings.seed = overrides.seed.value_or(settings.seed);
  settings.rate_scale = overrides.rate_scale.value_or(settings.rate_scale);

  if (const std::uint32_t limit = pool_size_limit(settings.strategy); settings.pool_size > limit) {
    throw InputError(fmt::format(
        "a pool of {} is past the limit of {} bodies for --strategy {}. "
        "Use --pool {} or less.",
        with_commas(settings.pool_size), with_commas(limit), name_of(settings.strategy), limit));
  }
  const double per_second = emitters_per_second(scene);
  if (per_second * settings.rate_scale > max_shots_per_second) {
    throw InputError(
        fmt::format("the emitters would fire {:.0f} shots a second, past the limit of {:.0f}. "
                    "Lower --rate-scale or per_second.",
                    per_second * settings.rate_scale, max_shots_per_second));
  }
  if (const auto fault = held_fill_fault(scene, settings.flight)) throw InputError(*fault);
  return settings;
}

Settings carried_over(Settings chosen, const Scene& before, const Scene& after) {
  if (after.has_fixed_pool()) return default_settings(after);
  if (after.pool.size != before.pool.size) chosen.pool_size = after.pool.size;
  if (after.pool.overflow != before.pool.overflow) chosen.overflow = after.pool.overflow;
  if (after.pool.flight != before.pool.flight) chosen.flight = after.pool.flight;
  chosen.pool_size = std::min(chosen.pool_size, pool_size_limit(chosen.strategy));
  if (emitters_per_second(after) * chosen.rate_scale > max_shots_per_second) chosen.rate_scale = 1;
  return chosen;
}

}  // namespace salvo
