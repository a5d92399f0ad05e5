#pragma once

#include "support/json.hpp"
#include "world/sim/settings.hpp"

namespace salvo {

/// The keys are the flags that set them.
inline Json as_json(const Settings& settings) {
  return {{"pool", settings.pool_size},
          {"overflow", name_of(settings.overflow)},
          {"strategy", name_of(settings.strategy)},
          {"flight", name_of(settings.flight)},
          {"seed", settings.seed},
          {"rate_scale", settings.rate_scale}};
}

/// Throws unless the key has a whole number that is no more than `limit`.
inline std::uint64_t count_in(const Json& object, const char* key, std::uint64_t limit) {
  if (!object.at(key).is_number_unsigned() || object.at(key) > limit) throw std::out_of_range(key);
  return object.at(key);
}

/// Throws if one is missing or out of range.
inline SettingsOverrides settings_in(const Json& json) {
  const auto word = [&](const char* key) { return json.at(key).get<std::string>(); };
  const SettingsOverrides settings{count_in(json, "pool", max_pool_size),
                                   from_name<Overflow>(word("overflow")).value(),
                                   from_name<Strategy>(word("strategy")).value(),
                                   from_name<Flight>(word("flight")).value(),
                                   count_in(json, "seed", UINT64_MAX),
                                   json.at("rate_scale").get<double>()};
  if (!(*settings.rate_scale >= 0)) throw std::out_of_range("rate_scale");
  return settings;
}

}  // namespace salvo
