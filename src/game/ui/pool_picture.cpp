#include "game/ui/pool_picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "game/render/parking_painter.hpp"

namespace salvo {
namespace {

/// The slots as rows of cells. In a large pool a cell stands for several.
struct SlotGrid {
  SlotGrid(const BodyPool& pool, const Area& area) : corner(area.low) {
    const float least_cell = scaled(4);
    const auto most_cells = static_cast<std::uint32_t>(std::max(
        std::floor(area.width() / least_cell) * std::floor(area.height() / least_cell), 1.0F));
    const std::uint32_t slots = std::max(pool.bodies().slot_end(), 1U);
    slots_per_cell = (slots + most_cells - 1) / most_cells;
    cells = (slots + slots_per_cell - 1) / slots_per_cell;
    const float rows = std::max(
        std::round(std::sqrt(static_cast<float>(cells) * area.height() / area.width())), 1.0F);
    columns = static_cast<std::uint32_t>(std::ceil(static_cast<float>(cells) / rows));
    size.y = std::floor(area.height() / rows);
    size.x = std::min(area.width() / static_cast<float>(columns), 2 * size.y);
  }

  [[nodiscard]] Area cell(std::uint32_t index) const {
    const std::uint32_t row = index / columns;
    const float left = corner.x + size.x * static_cast<float>(index % columns);
    const float top = corner.y + size.y * static_cast<float>(row);
    return {{std::round(left), top}, {std::round(left + size.x) - 1, top + size.y - 1}};
  }

  ImVec2 corner;
  ImVec2 size;
  std::uint32_t slots_per_cell;
  std::uint32_t cells;
  std::uint32_t columns;
};

/// The mean colour of the slots from `first`, looking at no more than eight of them.
Colour colour_of_slots(const BodyPool& pool, std::uint32_t first, std::uint32_t count) {
  constexpr std::array colours{palette::well, blend(palette::reserved, palette::well, 0.35F),
                               palette::active};
  Colour mean = palette::well;
  const std::uint32_t samples = std::min(count, 8U);
  for (std::uint32_t i = 0; i < samples; ++i) {
    const SlotState state = pool.bodies().state(first + i * count / samples);
    mean = blend(mean, colours.at(static_cast<std::size_t>(state)), 1 / static_cast<float>(i + 1));
  }
  return mean;
}

ImVec2 point_of(b2Vec2 point) {
  return {point.x, point.y};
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

void slot_map(const BodyPool& pool, const Area& area) {
  const SlotGrid grid(pool, area);
  tooltip(
      Label("Each square is {}: amber while a shot has it, and blue while it is parked "
            "off-screen. The first free one is always taken.",
            grid.slots_per_cell == 1 ? "a body" : Label("{} bodies", grid.slots_per_cell).c_str()));
  for (std::uint32_t cell = 0; cell < grid.cells; ++cell) {
    ImGui::GetWindowDrawList()->AddRectFilled(
        grid.cell(cell).low, grid.cell(cell).high,
        packed(colour_of_slots(pool, cell * grid.slots_per_cell, grid.slots_per_cell)));
  }
}

void draw_pool_traffic(const BodyPool& pool, const ParkingTraffic& traffic, const Camera& camera,
                       const Area& picture) {
  const SlotGrid grid(pool, picture);
  for (const ParkingTraffic::Trip& trip : traffic.trips()) {
    const Area cell = grid.cell(std::min(trip.slot / grid.slots_per_cell, grid.cells - 1));
    draw_trip(trip, 0.5F * b2Vec2(cell.low.x + cell.high.x, cell.low.y + cell.high.y),
              camera.to_screen(trip.far_end));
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
