#pragma once

#include <memory>
#include <utility>

#include "lab/session/metered_world.hpp"

namespace salvo {

/// Lets several futures of one world take turns. A snapshot is good only at the addresses where it
/// was taken, so they cannot each have a copy: one is in the world's memory while the others wait
/// as snapshots.
class SharedWorld {
 public:
  /// A future's state while it waits. Dropping it ends that future.
  using Branch = std::shared_ptr<Snapshot>;

  explicit SharedWorld(std::shared_ptr<MeteredWorld> world) : world_(std::move(world)) {}
  SharedWorld(const SharedWorld&) = delete;
  SharedWorld& operator=(const SharedWorld&) = delete;

  [[nodiscard]] static Branch branch_from(const Snapshot& start) {
    return std::make_shared<Snapshot>(start);
  }
  /// The world as that branch left it, until another enters.
  MeteredWorld& enter(const Branch& branch) {
    const Branch leaving = inside_.lock();
    if (leaving == branch) return *world_;
    if (leaving) *leaving = world_->snapshots().take();
    world_->snapshots().restore(*branch,
                                leaving ? Snapshots::Since::unchanged : Snapshots::Since::changed);
    inside_ = branch;
    return *world_;
  }
  [[nodiscard]] const Branch& owners_branch() const { return owners_; }
  /// Puts the world back as its owner had it, who may then use it until a branch next enters.
  void give_back() { enter(owners_); }

 private:
  std::shared_ptr<MeteredWorld> world_;
  Branch owners_ = branch_from({});
  std::weak_ptr<Snapshot> inside_ = owners_;
};

/// A moment from which several futures start.
struct StartingPoint {
  std::shared_ptr<SharedWorld> world;
  Snapshot snapshot;
};

}  // namespace salvo
