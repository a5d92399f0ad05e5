#pragma once

#include <optional>
#include <span>

#include "flight/coasting/coasting_flight.hpp"
#include "flight/grains/grain_flight.hpp"
#include "flight/held/held_shots.hpp"
#include "flight/shots/shot_context.hpp"

namespace salvo {

/// The live shots, whichever store each is in. What takes a handle takes any, in constant time, and
/// gives false or nothing for a stale one.
class LiveShots {
 public:
  LiveShots(ShotContext& context, HeldShots& held, CoastingFlight& rows, GrainFlight& grains)
      : context_(context), held_(held), rows_(rows), grains_(grains) {}

  [[nodiscard]] std::optional<Shot> find(ShotHandle handle) const;
  bool set_velocity(ShotHandle handle, b2Vec2 velocity);
  bool end(ShotHandle handle, EndReason reason);
  /// Notes `ending` as it is given. Precondition: its shot is live.
  void end(const Ending& ending);
  /// Gives how many it ended. It leaves `scratch` as it was.
  std::size_t end_if(const ShotQuery& query, Projectiles::Chooser chosen, EndReason reason,
                     std::vector<ShotHandle>& scratch);

  /// `visit` must not add or end any.
  void for_each(const ShotQuery& query, Projectiles::Visitor visit) const;
  [[nodiscard]] std::size_t count(const ShotQuery& query) const;
  [[nodiscard]] std::size_t size() const {
    return held_.size() + rows_.size() + grains_.all().size();
  }

 private:
  [[nodiscard]] Shot read(KindId kind, std::size_t row) const {
    return context_.with_user_data(rows_.rows(kind).read(row, kind, context_.clock.now()));
  }
  [[nodiscard]] Shot read(const GrainState& grain) const {
    return context_.with_user_data(grain.as_shot(context_.clock.now()));
  }

  void for_each_row(KindId kind, const std::optional<b2AABB>& region,
                    Projectiles::Visitor visit) const;
  /// Looks through every shot, the first time.
  void start_keeping_places() const;
  [[nodiscard]] ShotPlace place_of(std::uint32_t entry) const;

  ShotContext& context_;
  HeldShots& held_;
  CoastingFlight& rows_;
  GrainFlight& grains_;
};

}  // namespace salvo
