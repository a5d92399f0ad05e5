#include "flight/obstacle_table.hpp"

#include <algorithm>

namespace salvo {

ObstacleRecord& ObstacleTable::put(b2Body& body) {
  const ObstacleRecord* known = find(&body);
  const ObstacleId id = known != nullptr ? known->id : ObstacleId{take_slot(), ++additions_};
  if (known == nullptr) index_.assign(id.first_part, &body);
  ObstacleRecord& record = records_[id.first_part];
  record = {.body = &body,
            .id = id,
            .latest_part = record.latest_part,
            .first_fixture = body.GetFixtureList(),
            .type = body.GetType(),
            .user_data = body.GetUserData(),
            .position = body.GetPosition(),
            .angle_rad = body.GetAngle()};
  return record;
}

void ObstacleTable::erase(ObstacleId id) {
  records_[id.first_part] = {};
  free_slots_.push_back(id.first_part);
}

const ObstacleRecord* ObstacleTable::find(const b2Body* body) const {
  const auto slot = index_.find(body);
  return slot && records_[*slot].body == body ? &records_[*slot] : nullptr;
}

std::int32_t ObstacleTable::take_slot() {
  if (!free_slots_.empty()) {
    const std::int32_t slot = free_slots_.back();
    free_slots_.pop_back();
    return slot;
  }
  if (records_.size() == capacity_) {
    capacity_ = std::max(2 * capacity_, 64U);
    records_.reserve(capacity_);
    free_slots_.reserve(capacity_);
    index_ = BodyIndex(2 * capacity_);
    for (const ObstacleRecord& record : records_) index_.assign(record.id.first_part, record.body);
  }
  records_.emplace_back();
  return static_cast<std::int32_t>(records_.size() - 1);
}

}  // namespace salvo
