#include "game/ui/parking_inset.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "game/render/parking_painter.hpp"

namespace salvo {
namespace {

/// Where the lot's first places are drawn.
class LotMap {
 public:
  LotMap(const BodyPool& pool, const Area& area)
      : lot_(pool.def().lot),
        places_(std::min(pool.bodies().slot_end(), ParkingTraffic::slots_followed)) {
    const float across = std::ceil(std::sqrt(static_cast<float>(std::max(places_, 1U))));
    pitch_ = std::min(std::min(area.width(), area.height()) / across, scaled(26));
    corner_ = {area.low.x + pitch_ / 2, area.low.y + pitch_ / 2};
  }

  [[nodiscard]] std::uint32_t places() const { return places_; }
  [[nodiscard]] float radius() const { return 0.38F * pitch_; }
  [[nodiscard]] b2Vec2 at(b2Vec2 world) const {
    return corner_ + pitch_ / ParkingLot::spacing_m * flipped(world - lot_.corner);
  }
  [[nodiscard]] b2Vec2 place_of(std::uint32_t slot, Strategy strategy = Strategy::park) const {
    return at(lot_.place(slot, strategy));
  }

 private:
  ParkingLot lot_;
  std::uint32_t places_;
  float pitch_;
  b2Vec2 corner_;
};

ImVec2 point_of(b2Vec2 point) {
  return {point.x, point.y};
}

std::string_view lot_caption(const BodyPool& pool) {
  if (pool.bodies().size() == 0 && pool.def().strategy != Strategy::none)
    return "Empty: the pool has no bodies.";
  switch (pool.def().strategy) {
    case Strategy::park:
      return "Blue bodies wait off-screen, switched off. Rings are out with a shot.";
    case Strategy::none: return "Empty: each body is destroyed when its shot ends.";
    case Strategy::filter: return "Blue bodies wait off-screen, asleep and touching nothing.";
    case Strategy::stacked: return "Every waiting body is on the one blue spot, and awake.";
  }
  return {};
}

void draw_places(const BodyPool& pool, const LotMap& map) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int sides = map.radius() > 4 ? 12 : 6;
  for (std::uint32_t slot = 0; slot < map.places(); ++slot) {
    const SlotState state = pool.bodies().state(slot);
    if (state == SlotState::reserved) {
      list.AddCircleFilled(point_of(map.at((*pool.bodies().peek(slot))->GetPosition())),
                           map.radius(), packed(palette::reserved), sides);
    } else if (state == SlotState::active && pool.def().strategy != Strategy::none) {
      list.AddCircle(point_of(map.place_of(slot)), map.radius(), packed(palette::active), sides,
                     1.5F);
    }
  }
}

/// Hollow, so that nobody takes one for a shot.
void draw_trip(const ParkingTraffic::Trip& trip, b2Vec2 place, b2Vec2 far_end) {
  const auto along = [&](float age_s) {
    const float time = std::clamp(age_s / ParkingTraffic::Trip::length_s, 0.0F, 1.0F);
    const float eased = time * time * (3 - 2 * time);
    const float share = trip.is_return ? 1 - eased : eased;
    const float sag = 0.5F * b2Distance(place, far_end) * share * (1 - share);
    return point_of(place + share * (far_end - place) + b2Vec2(0, sag));
  };
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  const Colour colour = trip.is_return ? palette::reserved : palette::active;
  constexpr int dots = 6;
  for (int dot = 1; dot <= dots; ++dot) {
    list.AddCircleFilled(along(trip.age_s - 0.014F * static_cast<float>(dot)), scaled(1.6F),
                         packed(faded(colour, 0.7F - 0.1F * static_cast<float>(dot))), 6);
  }
  list.AddCircle(along(trip.age_s), scaled(6), packed(faded(colour, 0.9F)), 16, scaled(1.6F));
}

}  // namespace

void draw_parking_inset(const BodyPool& pool, const ParkingTraffic& traffic, const Camera& camera,
                        const GameStatus& status, const Area& area, Ui& ui) {
  const ImVec2 size(area.width(), area.height());
  ImGui::SetNextWindowSizeConstraints(size, size);
  begin_panel("parking", area.low, {0, 0},
              ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ui.areas.parking_inset = area;
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float side = std::max(std::min(size.y - 2 * padding.y, 0.52F * size.x), 1.0F);
  ImGui::Dummy({side, side});
  const LotMap map(pool, Area::of_last_item());
  draw_places(pool, map);

  ImGui::SameLine();
  ImGui::BeginGroup();
  text("PARKING LOT", palette::reserved, Font::small);
  ImGui::PushFont(font(Font::small));
  const float button_y = size.y - padding.y - ImGui::GetFrameHeight();
  ImGui::PushTextWrapPos(size.x - padding.x);
  text(lot_caption(pool), palette::muted, Font::small);
  if (pool.bodies().slot_end() > map.places() && ImGui::GetCursorPosY() + scaled(16) < button_y)
    text(Label("The first {} show.", map.places()), palette::muted, Font::small);
  ImGui::PopTextWrapPos();
  ImGui::SetCursorPosY(button_y);
  if (toggle_button(status.shows_parking_lot ? "Come back (L)###go" : "Go there (L)###go",
                    status.shows_parking_lot, palette::reserved,
                    size.x - padding.x - ImGui::GetCursorPosX()))
    ui.requests.emplace_back(WorldAction::toggle_parking_view);
  tooltip("Move the camera to where the reserved bodies really are.");
  ImGui::PopFont();
  ImGui::EndGroup();
  ImGui::End();

  if (status.preferences.reduced_motion || status.shows_parking_lot) return;
  for (const ParkingTraffic::Trip& trip : traffic.trips()) {
    if (trip.slot < map.places())
      draw_trip(trip, map.place_of(trip.slot, pool.def().strategy), camera.to_screen(trip.far_end));
  }
}

void label_parking_lots(const Simulation& simulation, const Camera& camera) {
  // The debris lot is on the left, and each label runs away from the other.
  const auto label = [&](const BodyPool& pool, const char* name, bool is_on_left) {
    const b2AABB lot = parking_region(pool);
    const b2Vec2 corner =
        camera.to_screen({is_on_left ? lot.upperBound.x : lot.lowerBound.x, lot.upperBound.y});
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const float pivot = is_on_left ? 1 : 0;
    text_at(list, {corner.x, corner.y - scaled(42)}, pivot, name, palette::text, Font::body);
    text_at(list, {corner.x, corner.y - scaled(21)}, pivot,
            Label("{} active, {} reserved", fmt::group_digits(pool.bodies().active_count()),
                  fmt::group_digits(pool.bodies().reserved_count())),
            palette::muted, Font::small);
  };
  label(simulation.pool(), "The pool for shots", false);
  if (const BodyPool& debris = simulation.debris().pool(); debris.bodies().size() > 0)
    label(debris, "Another pool, for debris", true);
}

}  // namespace salvo
