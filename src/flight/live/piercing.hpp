#pragma once

#include <algorithm>
#include <cstdint>
#include <memory_resource>
#include <optional>
#include <vector>

#include "flight/live/live_shots.hpp"

namespace salvo {

/// The bodies that one shot has passed through, each under any number that tells it from the
/// others.
class PiercedBodies {
 public:
  enum class Meeting : std::uint8_t { again, passes, stops };

  PiercedBodies() = default;
  explicit PiercedBodies(std::pmr::memory_resource* memory) : bodies_(memory) {}

  /// What becomes of a shot that may pass through `most` bodies, when it meets this one.
  Meeting meet(std::uint64_t body, std::uint32_t most) {
    if (std::ranges::find(bodies_, body) != bodies_.end()) return Meeting::again;
    if (size() == most) return Meeting::stops;
    bodies_.push_back(body);
    return Meeting::passes;
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(bodies_.size()); }
  void reserve(std::size_t bodies) { bodies_.reserve(bodies); }
  void clear() { bodies_.clear(); }

 private:
  std::pmr::vector<std::uint64_t> bodies_;
};

/// During a step, a shot's filter ignores the fixtures that it can pierce. Afterwards this sweeps
/// its path to find those that it went through, and ends it at the first that is one too many.
class PiercingShots {
 public:
  PiercingShots(ShotContext& context, LiveShots& shots) : context_(context), shots_(shots) {}

  /// For this many live shots that have extras.
  void reserve(std::size_t shots);
  /// Call it for each shot of a kind that pierces. Precondition: it has extras.
  void note_fired(const Shot& shot);
  /// `has_runaways` says that some obstacle outran its forecast.
  void finish_step(bool has_runaways);

 private:
  struct History {
    PiercedBodies pierced;      ///< By the serials of obstacles.
    std::optional<Shot> spent;  ///< As it reached the body that stopped it.
    /// The latest bounce, where its path goes on from if that was in this step.
    b2Vec2 bounce{0, 0};
    std::optional<std::uint32_t> bounce_tick;
  };
  struct Crossing {
    Touch touch;
    const ObstaclePart* part;
  };

  [[nodiscard]] bool pierces(KindId kind) const { return context_.kinds[kind].pierce_count > 0; }
  [[nodiscard]] History& history_of(const Shot& shot) {
    return histories_[ShotRegistry::number_of(shot.entry)];
  }
  void follow_to_hits();
  void follow_to_endings();
  void follow_live_shots();
  /// Notes a hit for each new body on the way to where `shot` is, unless it is spent already.
  void follow(const Shot& shot, History& history);
  void find_crossings(const Shot& shot, const Sweep& sweep);

  ShotContext& context_;
  LiveShots& shots_;
  bool has_runaways_ = false;
  std::vector<History> histories_;  ///< By number in the registry.
  std::vector<Crossing> crossings_;
  std::vector<Hit> solid_hits_;
  std::vector<Shot> spent_;
};

}  // namespace salvo
