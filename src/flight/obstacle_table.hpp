#pragma once

#include <box2d/b2_body.h>
#include <box2d/b2_dynamic_tree.h>

#include <cstdint>
#include <vector>

#include "../pool/body_index.hpp"

namespace salvo {

/// Names one body among the obstacles, until it is removed.
struct ObstacleId {
  std::int32_t first_part = b2_nullNode;  ///< Where the body's parts are listed.
  std::uint64_t serial = 0;  ///< Counts additions from 1, so that an old id cannot name a new body.

  /// False for the default, which names nothing. A stale id is still true.
  explicit operator bool() const { return serial != 0; }
  friend bool operator==(ObstacleId, ObstacleId) = default;
};

/// A body as it was when it was last added. All of it can be read after the body is destroyed.
struct ObstacleRecord {
  b2Body* body = nullptr;  ///< Null in records that are not in use.
  ObstacleId id{};
  std::int32_t latest_part = b2_nullNode;  ///< ObstaclePart::next leads to the others.
  const b2Fixture* first_fixture = nullptr;
  b2BodyType type = b2_staticBody;
  b2BodyUserData user_data{};
  b2Vec2 position{0, 0};
  float angle_rad = 0;
};

/// The bodies that are obstacles, by id and by address. Only put() reads a body.
class ObstacleTable {
 public:
  /// Takes down the body as it is now. One that is already listed keeps its id and its parts.
  ObstacleRecord& put(b2Body& body);
  /// Precondition: it is listed.
  void erase(ObstacleId id);

  /// Both give null if it is not listed.
  [[nodiscard]] const ObstacleRecord* find(ObstacleId id) const {
    const auto slot = static_cast<std::size_t>(id.first_part);
    return id && slot < records_.size() && records_[slot].id == id ? &records_[slot] : nullptr;
  }
  [[nodiscard]] const ObstacleRecord* find(const b2Body* body) const;

  [[nodiscard]] std::size_t size() const { return records_.size() - free_slots_.size(); }
  /// By ObstacleId::first_part, with those that are not in use.
  [[nodiscard]] const std::vector<ObstacleRecord>& records() const { return records_; }

 private:
  std::int32_t take_slot();

  std::vector<ObstacleRecord> records_;
  std::vector<std::int32_t> free_slots_;
  std::uint32_t capacity_ = 0;
  BodyIndex index_{0};
  std::uint64_t additions_ = 0;
};

}  // namespace salvo
