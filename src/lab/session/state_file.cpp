#include "lab/session/state_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <vector>

namespace salvo {
namespace {

/// A name as a CSV cell that a spreadsheet takes for text, and never for a formula.
std::string text_cell(std::string_view name) {
  const bool like_formula = name.find_first_of("=+-@\t\r") == 0;
  if (!like_formula && name.find_first_of(",;\"\n\r\t") == std::string_view::npos)
    return std::string(name);
  std::string cell = like_formula ? "\"'" : "\"";
  for (const char letter : name) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

}  // namespace

std::string live_shots_csv(const Simulation& simulation) {
  std::vector<Shot> shots;
  shots.reserve(simulation.shots().live());
  simulation.shots().for_each([&](const Shot& shot) { shots.push_back(shot); });
  std::sort(shots.begin(), shots.end(), [](const Shot& a, const Shot& b) {
    return a.age_ticks != b.age_ticks ? a.age_ticks > b.age_ticks : a.id < b.id;
  });

  std::vector<std::string> kinds;
  for (const ProjectileDef& kind : simulation.kinds()) kinds.push_back(text_cell(kind.name));
  std::string text = "kind,age_ticks,x,y,vx,vy\n";
  for (const Shot& shot : shots) {
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", kinds[shot.kind],
                   shot.age_ticks, shot.position.x, shot.position.y, shot.velocity.x,
                   shot.velocity.y);
  }
  return text;
}

std::string bodies_csv(const Simulation& simulation) {
  std::size_t count = 0;  // The props after these were dropped by hand.
  for (const BodyDef& body : simulation.scene().bodies) count += body.copies();
  std::string text = "index,x,y,angle,vx,vy\n";
  for (std::size_t index = 0; index < count; ++index) {
    const Prop& prop = simulation.props()[index];
    // Earth that has been cut free as a whole lives on as a clod.
    const Prop* clod = simulation.earth().clod_made_of(index);
    if (prop.broken && clod == nullptr) continue;
    const auto [position, angle_rad] = clod == nullptr
                                           ? prop.pose()
                                           : Pose{clod->carry(prop.origin, clod->pose()),
                                                  prop.pose().angle_rad + clod->pose().angle_rad};
    const b2Vec2 velocity = clod == nullptr ? prop.body->GetLinearVelocity()
                                            : clod->body->GetLinearVelocityFromWorldPoint(position);
    fmt::format_to(std::back_inserter(text), "{},{},{},{},{},{}\n", index, position.x, position.y,
                   angle_rad / to_radians(1), velocity.x, velocity.y);
  }
  return text;
}

}  // namespace salvo
