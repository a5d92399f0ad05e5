#include "flight/obstacles/obstacle_check.hpp"

#include <box2d/b2_fixture.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>

namespace salvo {
namespace {

ObstacleFault fault_of_live_body(ObstacleFault::Kind kind, b2Body& body) {
  return {kind, &body, body.GetUserData(), body.GetType(), body.GetPosition()};
}

/// Box2D built with a game's own settings may have user data of any type.
template <class UserData>
void describe_user_data(std::ostream& text, const UserData& data) {
  if constexpr (requires { text << data.pointer; }) text << " with user data " << data.pointer;
}

}  // namespace

std::string ObstacleFault::message() const {
  constexpr std::array types{"static", "kinematic", "dynamic"};
  constexpr std::array mistakes{
      "is not an obstacle, so shots can pass through it. Add it",
      "was destroyed while it was an obstacle. Remove it first",
      "has had its fixtures changed since it was added. Add it again",
      "has had its type changed since it was added. Add it again",
      "has been moved since it was added. Add it again, or make it kinematic"};
  std::ostringstream text;
  text << "The " << types.at(type) << " body " << body;
  describe_user_data(text, user_data);
  text << " at (" << position.x << ", " << position.y << ") "
       << mistakes.at(static_cast<std::size_t>(kind)) << '.';
  return text.str();
}

ObstacleCheck::ObstacleCheck(b2World& world, ObstacleSet& obstacles, LeftOut is_left_out)
    : world_(world), obstacles_(obstacles), is_left_out_(std::move(is_left_out)) {
  constexpr std::size_t bodies_in_a_large_world = 65'536;  // A bit each.
  is_alive_.reserve(bodies_in_a_large_world);
}

std::size_t ObstacleCheck::add_all() {
  drop_destroyed();
  std::vector<b2Body*> missing;
  for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    if (body->IsEnabled() && !obstacles_.id_of(*body) && !is_left_out_(*body))
      missing.push_back(body);
  }
  std::for_each(missing.rbegin(), missing.rend(), [&](b2Body* body) { obstacles_.add(*body); });
  return missing.size();
}

std::vector<ObstacleFault> ObstacleCheck::faults() {
  using Kind = ObstacleFault::Kind;
  drop_destroyed();
  std::vector<ObstacleFault> found = std::exchange(put_right_, {});
  for (b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    const auto report = [&](Kind kind) { found.push_back(fault_of_live_body(kind, *body)); };
    const ObstacleRecord* record = obstacles_.table().find(body);
    if (record == nullptr) {
      if (body->IsEnabled() && body->GetFixtureList() != nullptr && !is_left_out_(*body))
        report(Kind::not_added);
    } else if (!has_same_fixtures(*record)) {
      report(Kind::fixtures_changed);
    } else if ((record->type == b2_staticBody) != (body->GetType() == b2_staticBody)) {
      report(Kind::type_changed);
    } else if (record->type == b2_staticBody && body->IsEnabled() &&
               (record->position != body->GetPosition() || record->angle_rad != body->GetAngle())) {
      report(Kind::static_moved);
    }
  }
  return found;
}

void ObstacleCheck::guard(std::size_t left_out_count) {
  const auto count_others = [&] {
    return world_.GetBodyCount() - static_cast<std::int64_t>(left_out_count + obstacles_.size());
  };
  const auto made = static_cast<std::int64_t>(look_at_newest());
  // Before the first step nothing is known of the others.
  if (newest_ == nullptr || count_others() < others_ + made) drop_destroyed();
  others_ = count_others();
  newest_ = world_.GetBodyList();
}

std::size_t ObstacleCheck::look_at_newest() {
  constexpr int most_bodies = 32;
  std::size_t others = 0;
  b2Body* body = world_.GetBodyList();
  for (int seen = 0; body != nullptr && seen < most_bodies; ++seen, body = body->GetNext()) {
    const ObstacleRecord* record = obstacles_.table().find(body);
    // Box2D gives a destroyed body's address to the next that it makes.
    if (record != nullptr && record->first_fixture != body->GetFixtureList() &&
        !is_left_out_(*body)) {
      keep(fault_of_live_body(ObstacleFault::Kind::fixtures_changed, *body));
      obstacles_.add(*body);
    }
    if (body == newest_) return others;
    if (record == nullptr && !is_left_out_(*body)) ++others;
  }
  return 0;  // There is no telling which of them are new.
}

void ObstacleCheck::drop_destroyed() {
  const std::vector<ObstacleRecord>& records = obstacles_.table().records();
  if (obstacles_.size() == 0) return;
  is_alive_.assign(records.size(), false);
  for (const b2Body* body = world_.GetBodyList(); body != nullptr; body = body->GetNext()) {
    // A shot's body may have been given a destroyed obstacle's address.
    const ObstacleId id = obstacles_.id_of(*body);
    if (id && !is_left_out_(*body)) is_alive_[id.slot] = true;
  }
  for (const ObstacleRecord& record : records) {
    if (record.body == nullptr || is_alive_[record.id.slot]) continue;
    keep({ObstacleFault::Kind::destroyed, record.body, record.user_data, record.type,
          record.position});
    obstacles_.remove(record.id);
  }
}

void ObstacleCheck::keep(const ObstacleFault& fault) {
  constexpr std::size_t most_kept = 256;
  if (put_right_.size() < most_kept) put_right_.push_back(fault);
}

bool ObstacleCheck::has_same_fixtures(const ObstacleRecord& record) const {
  // The parts are listed against the order of the fixtures.
  std::vector<const ObstaclePart*> parts;
  obstacles_.for_each_part(record.id, [&](const ObstaclePart& part) { parts.push_back(&part); });
  for (const b2Fixture* fixture = record.body->GetFixtureList(); fixture != nullptr;
       fixture = fixture->GetNext()) {
    for (int child = 0; child < fixture->GetShape()->GetChildCount(); ++child) {
      if (parts.empty() || parts.back()->fixture != fixture ||
          parts.back()->outline != Outline(*fixture->GetShape(), child))
        return false;
      parts.pop_back();
    }
  }
  return parts.empty();
}

}  // namespace salvo
