#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <salvo/flight/projectiles.hpp>

#include "world/scene/scene.hpp"
#include "world/sim/command.hpp"

namespace salvo {

/// With a scene, everything that decides how a simulation starts.
struct Settings {
  std::uint32_t pool_size = 256;
  Overflow overflow = Overflow::grow;
  Strategy strategy = Strategy::park;
  Flight flight = Flight::held;
  std::uint64_t seed = 1;
  double rate_scale = 1;

  bool operator==(const Settings&) const = default;
};

/// The settings that the user asked for by flag.
struct SettingsOverrides {
  std::optional<std::uint32_t> pool_size = {};
  std::optional<Overflow> overflow = {};
  std::optional<Strategy> strategy = {};
  std::optional<Flight> flight = {};
  std::optional<std::uint64_t> seed = {};
  std::optional<double> rate_scale = {};

  bool operator==(const SettingsOverrides&) const = default;
};

/// Those that give a running world this pool. The strategy comes first, since it limits the size.
inline std::array<Command, 4> pool_commands(const Settings& settings) {
  return {settings.strategy, settings.flight, settings.overflow, ResizePool{settings.pool_size}};
}

/// The best, unless the environment sets SALVO_PORTABLE. No result depends on it, so it is not
/// among the Settings.
Instructions chosen_instructions();

Settings default_settings(const Scene& scene);

/// Throws InputError if the combination is past a limit.
Settings overridden(Settings settings, const SettingsOverrides& overrides, const Scene& scene);

/// For a new version of the scene being played: what the user chose stays, unless the scene now
/// asks for something else, or fixes its pool. It is brought within the limits.
Settings carried_over(Settings chosen, const Scene& before, const Scene& after);

inline Settings settings_for(const Scene& scene, const SettingsOverrides& overrides) {
  return overridden(default_settings(scene), overrides, scene);
}

}  // namespace salvo
