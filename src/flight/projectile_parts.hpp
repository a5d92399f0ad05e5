#pragma once

#include <salvo/flight/projectiles.hpp>
#include <vector>

#include "flight/live/handover.hpp"
#include "flight/live/piercing.hpp"
#include "flight/live/shot_search.hpp"
#include "flight/loose/loose_flight.hpp"
#include "flight/obstacles/obstacle_check.hpp"
#include "flight/shots/launcher.hpp"

namespace salvo {

/// What a `Projectiles` is made of. Its methods are those that involve several of the parts.
struct Projectiles::Parts {
  Parts(b2World& world, const ProjectilesDef& def);

  KindId add_kind(const ShotKind& kind);
  /// Makes room in the registry for this many shots of a kind.
  void reserve_entries(KindId kind, std::size_t shots);
  ShotHandle fire(const ShotDef& def);
  ShotHandle set_kind(ShotHandle handle, KindId kind);
  std::size_t fill(KindId kind, const b2AABB& area, CallbackRef<bool(b2Vec2)> is_inside);
  std::vector<std::uint8_t> save();
  LoadFault load(std::span<const std::uint8_t> bytes);
  void count_dropped(KindId kind, std::uint64_t shots);
  void before_step(float step_s);
  void after_step();

  ShotContext context;
  CoastingFlight rows{context};
  HeldShots held{context};
  GrainFlight grains{context, rows, held};
  LooseFlight loose{context, rows, grains};
  Handover handover{context, held, rows, grains};
  LiveShots live{context, held, rows, grains};
  ShotSearch search{context, held, rows, grains, live};
  PiercingShots piercing{context, live};
  Launcher launcher{context};
  ObstacleCheck check;
  std::vector<ShotHandle> chosen;  ///< A stack, since a visitor may start a search of its own.
  std::vector<ShotHandle> ending_later;
  std::vector<std::size_t> reserved_by_kind;
  std::vector<std::uint64_t> dropped_by_kind;
  double grains_ms = 0;
  bool is_stepping = false;

 private:
  /// Puts a shot that is counted already in a store. One that can get no body waits for one.
  void place(const Shot& shot);
  void end_those_put_off();
  void time_on_grains(CallbackRef<void()> work);
};

}  // namespace salvo
