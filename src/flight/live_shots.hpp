#pragma once

#include <optional>
#include <span>

#include "bulk/grain_flight.hpp"
#include "coasting_flight.hpp"
#include "held_shots.hpp"
#include "shot_context.hpp"

namespace salvo {

/// The live shots, whichever store each is in. What takes a handle takes any, in constant time, and
/// gives false or nothing for a stale one.
class LiveShots {
 public:
  LiveShots(ShotContext& context, HeldShots& held, CoastingFlight& rows, GrainFlight& grains)
      : context_(context), held_(held), rows_(rows), grains_(grains) {}

  /// Looks through every shot, the first time. The next four call it if need be.
  void start_keeping_places() const;
  [[nodiscard]] std::optional<Shot> find(ShotHandle handle) const;
  bool set_velocity(ShotHandle handle, b2Vec2 velocity);
  bool end(ShotHandle handle, EndReason reason);
  /// Notes `ending` as it is given. Precondition: its shot is live.
  void end(const Ending& ending);
  /// Gives how many were live. Their endings are in the same order.
  std::size_t end_each(std::span<const ShotHandle> handles, EndReason reason);

  // Each calls `visit(const Shot&)`, which must not add or end any.
  template <class Visit>
  void for_each_held(const Visit& visit) const {
    held_.for_each([&](const Shot& shot) { visit(context_.whole(shot)); });
  }
  template <class Visit>
  void for_each_row(KindId kind, const Visit& visit) const {
    for (std::size_t row = 0; row < rows_.rows(kind).size(); ++row) visit(read(kind, row));
  }
  template <class Visit>
  void for_each_without_body(const Visit& visit) const {
    for (KindId kind = 0; kind < context_.kinds.size(); ++kind) for_each_row(kind, visit);
    for (const Grain& grain : grains_.all()) visit(read(grain));
  }
  template <class Visit>
  void for_each_of(KindId kind, const Visit& visit) const {
    held_.for_each_of(kind, [&](const Shot& shot) { visit(context_.whole(shot)); });
    for_each_row(kind, visit);
    if (grains_.live(kind) == 0) return;
    for (const Grain& grain : grains_.all()) {
      if (grain.kind == kind) visit(read(grain));
    }
  }

  [[nodiscard]] Shot read(KindId kind, std::size_t row) const {
    return context_.whole(rows_.rows(kind).read(row, kind, context_.clock.now()));
  }
  [[nodiscard]] Shot read(const Grain& grain) const {
    return context_.whole(grain.as_shot(context_.clock.now()));
  }

 private:
  [[nodiscard]] ShotPlace place_of(std::uint32_t entry) const;

  ShotContext& context_;
  HeldShots& held_;
  CoastingFlight& rows_;
  GrainFlight& grains_;
};

}  // namespace salvo
