#include "game/ui/timeline_bar.hpp"

#include <algorithm>
#include <cmath>

#include "game/ui/targets.hpp"

namespace salvo {
namespace {

ImVec2 transport_size() {
  return {std::max(scaled(34), target_size()), std::max(scaled(30), target_size())};
}

enum class Glyph : std::uint8_t { restart, rewind, play, pause, fast_forward };

/// With a glyph drawn on it, since the typeface has none of these.
bool glyph_button(const char* id, Glyph glyph, bool is_lit) {
  const bool clicked = blank_button(id, transport_size());
  const Area area = Area::of_last_item();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour plain = blend(palette::button, palette::text, ImGui::IsItemHovered() ? 0.15F : 0);
  list.AddRectFilled(area.low, area.high, packed(is_lit ? palette::past : plain), scaled(6));

  const ImU32 ink = packed(is_lit ? palette::night : palette::text);
  const auto at = [&](float x, float y) {
    return ImVec2((area.low.x + area.high.x) / 2 + scaled(x),
                  (area.low.y + area.high.y) / 2 + scaled(y));
  };
  // ImGui smooths the edges of a triangle only if its corners go clockwise.
  const auto arrow = [&](float base, float tip) {
    const float side = tip > base ? 5.5F : -5.5F;
    list.AddTriangleFilled(at(base, -side), at(tip, 0), at(base, side), ink);
  };
  if (glyph == Glyph::restart) {
    list.PathArcTo(at(0, 0), scaled(6), -0.3F * b2_pi, 1.2F * b2_pi);
    list.PathStroke(ink, 0, scaled(2));
    list.AddTriangleFilled(at(-1, -7), at(7, -8), at(2, -1), ink);
  } else if (glyph == Glyph::pause) {
    for (const float x : {-4.5F, 1.5F}) list.AddRectFilled(at(x, -5), at(x + 3, 5), ink);
  } else if (glyph == Glyph::play) {
    arrow(-4, 6);
  } else {
    const float way = glyph == Glyph::rewind ? -1 : 1;
    arrow(-7 * way, way);
    arrow(0, 8 * way);
  }
  return clicked;
}

/// Between ticks and places on the screen.
struct TrackScale {
  Area area;
  TickSpan shown;

  [[nodiscard]] double ticks() const {
    return static_cast<double>(std::max<std::uint64_t>(shown.end - shown.begin, 1));
  }
  [[nodiscard]] float x_of(std::uint64_t tick) const {
    const auto along = static_cast<double>(std::clamp(tick, shown.begin, shown.end) - shown.begin);
    return area.low.x + area.width() * static_cast<float>(along / ticks());
  }
  [[nodiscard]] std::uint64_t tick_at(float x) const {
    const double share = std::clamp((x - area.low.x) / area.width(), 0.0F, 1.0F);
    return shown.begin + static_cast<std::uint64_t>(std::round(share * ticks()));
  }
};

/// The shots in play, as columns. They keep their ticks as the track scrolls, or they would
/// flicker.
void draw_load(const TimelineView& view, const TrackScale& scale) {
  const std::vector<double>& load = view.timeline.play().load;
  const auto step = static_cast<std::uint64_t>(scale.ticks() * scaled(3) / scale.area.width()) + 1;
  const std::uint64_t first = (view.shown.begin + step - 1) / step * step;
  const std::uint64_t last = std::min<std::uint64_t>(view.shown.end, load.size());
  double most = 4;
  for (std::uint64_t tick = first; tick < last; tick += step) most = std::max(most, load[tick]);

  for (std::uint64_t tick = first; tick < last; tick += step) {
    if (load[tick] == 0) continue;
    const float height =
        (scale.area.height() - scaled(7)) * std::sqrt(static_cast<float>(load[tick] / most));
    ImGui::GetWindowDrawList()->AddRectFilled(
        {std::round(scale.x_of(tick)), scale.area.high.y - height},
        {std::round(scale.x_of(std::min(tick + step, last))), scale.area.high.y},
        packed(faded(tick < view.playhead ? palette::active : palette::muted, 0.5F)));
  }
}

void draw_marks(const TimelineView& view, const TrackScale& scale) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = scale.area.low.y;
  const float bottom = scale.area.high.y;
  for (const ShotPath& shot : view.shots) {
    if (shot.fired_at < view.shown.begin) continue;
    list.AddCircleFilled({scale.x_of(shot.fired_at), top + scaled(3.5F)}, scaled(2),
                         packed(shot.fired_at < view.playhead ? palette::flame : palette::muted),
                         8);
  }
  if (view.stretch) {
    const float end = scale.x_of(view.stretch->end);
    list.AddRectFilled({scale.x_of(view.stretch->begin), top}, {end, bottom},
                       packed(faded(palette::reserved, 0.25F)));
    list.AddRectFilled({end - scaled(1), top}, {end + scaled(1), bottom},
                       packed(palette::reserved));
    list.AddTriangleFilled({end, top}, {end, top + scaled(11)}, {end - scaled(10), top + scaled(5)},
                           packed(palette::reserved));
  }
  const float x = scale.x_of(view.playhead);
  list.AddRectFilled({x - scaled(2.5F), top - scaled(2)}, {x + scaled(2.5F), bottom + scaled(2)},
                     packed(view.timeline.is_in_past() ? palette::past : palette::text), scaled(3));
}

void drag_on_track(const TimelineView& view, const TrackScale& scale, Ui& ui) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsItemActivated()) {
    const auto distance = [&](std::uint64_t tick) {
      return std::abs(scale.x_of(tick) - io.MousePos.x);
    };
    ui.drags_stretch_end =
        view.stretch && view.timeline.is_in_past() &&
        distance(view.stretch->end) < std::min(scaled(16), distance(view.playhead));
  } else if (!ImGui::IsItemActive() || io.MouseDelta.x == 0) {
    return;
  }
  const std::uint64_t tick = scale.tick_at(io.MousePos.x);
  if (ui.drags_stretch_end) {
    ui.requests.emplace_back(SetStretchEnd{std::max(tick, view.playhead + 1)});
  } else {
    ui.requests.emplace_back(Seek{tick});
  }
}

}  // namespace

TickSpan last_minute_of(const Timeline& timeline, std::uint64_t playhead) {
  constexpr std::uint64_t longest = std::uint64_t{60} * ticks_per_second;
  // A short attempt gets more of the track than its share of a minute.
  constexpr std::uint64_t shortest = std::uint64_t{15} * ticks_per_second;
  const std::uint64_t end = std::max(timeline.end(), shortest);
  return {std::min(end - std::min(end, longest), playhead), end};
}

void transport_buttons(const TimelineView& view, const GameStatus& status, Ui& ui) {
  glyph_button("Rewind", Glyph::rewind, view.is_rewinding);
  if (ImGui::IsItemActivated()) ui.requests.emplace_back(HoldRewind{true});
  if (ImGui::IsItemDeactivated()) ui.requests.emplace_back(HoldRewind{false});
  ui.areas.rewind_button = Area::of_last_item();
  tooltip_above("Hold to rewind (Backspace).");
  ImGui::SameLine(0, scaled(3));
  if (glyph_button("Pause", status.paused ? Glyph::play : Glyph::pause, false))
    ui.requests.emplace_back(WorldAction::toggle_pause);
  tooltip_above(status.paused ? "Go on (Space)." : "Pause (Space).");
  ImGui::SameLine(0, scaled(3));
  if (glyph_button("Fast-forward", Glyph::fast_forward, status.speed == fast_forward_speed))
    ui.requests.emplace_back(WorldAction::toggle_fast_forward);
  tooltip_above("Fast-forward (T).");
}

void timeline_track(const TimelineView& view, float width, Ui& ui) {
  blank_button("Timeline", {std::max(width, scaled(20)), transport_size().y});
  const Area whole = Area::of_last_item();
  const TrackScale scale{{{whole.low.x + scaled(3), whole.low.y + scaled(2)},
                          {whole.high.x - scaled(3), whole.high.y - scaled(2)}},
                         view.shown};
  ui.areas.timeline_track = scale.area;
  drag_on_track(view, scale, ui);
  tooltip_above(
      view.stretch
          ? "Drag the playhead and the flag to pick the stretch."
          : "Drag to go to any moment. The dots are your shots, and the bars are those in play.");

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(scale.area.low, scale.area.high, packed(palette::well), scaled(3));
  list.AddRectFilled(scale.area.low, {scale.x_of(view.timeline.end()), scale.area.high.y},
                     packed(palette::button), scaled(3));
  draw_load(view, scale);
  draw_marks(view, scale);
}

float least_timeline_bar_width(bool has_fire_button) {
  return 4 * (transport_size().x + scaled(3)) + scaled(has_fire_button ? 130 : 80);
}

void draw_timeline_bar(const TimelineView& view, const GameStatus& status, bool has_fire_button,
                       Area area, Ui& ui) {
  area.low.x = std::max(area.low.x, area.high.x - scaled(560));
  ImGui::PushFont(font(Font::small));
  begin_bar("timeline", area);
  ImGui::SetCursorPosY(std::floor((area.height() - transport_size().y) / 2));
  if (glyph_button("Restart", Glyph::restart, false))
    ui.requests.emplace_back(WorldAction::restart);
  tooltip_above("Restart (R).");
  ImGui::SameLine(0, scaled(3));
  transport_buttons(view, status, ui);
  ImGui::SameLine(0, scaled(3));

  const float fire_width = has_fire_button ? scaled(50) : 0;
  const float width = ImGui::GetContentRegionAvail().x - fire_width;
  const History& history = view.timeline.history();
  const std::uint64_t back = view.timeline.end() - view.playhead;
  Label words("{}", history.is_too_large() ? "Too large to rewind" : "Rewinding is off");
  if (history.is_on()) {
    timeline_track(view, width, ui);
    words = back > 0 ? Label("-{:.1f} s", in_seconds(back)) : Label("");
  } else {
    ImGui::Dummy({width, transport_size().y});
  }
  text_at(*ImGui::GetWindowDrawList(),
          {ImGui::GetItemRectMax().x - scaled(8), area.low.y + area.height() / 2 - scaled(7)}, 1,
          shortened(words, width - scaled(10), Font::small),
          back > 0 ? palette::past : palette::muted, Font::small);
  if (has_fire_button) {
    ImGui::SameLine(0, scaled(3));
    toggle_button("Fire", true, palette::active, fire_width - scaled(3));
    if (ImGui::IsItemActivated()) ui.requests.emplace_back(Command(Trigger{true}));
    if (ImGui::IsItemDeactivated()) ui.requests.emplace_back(Command(Trigger{false}));
  }
  ImGui::End();
  ImGui::PopFont();
}

void frame_the_past(float strength) {
  const ImVec2 size = ImGui::GetIO().DisplaySize;
  const float depth = scaled(44);
  const ImU32 edge = packed(faded(palette::past, 0.3F * strength));
  const ImU32 inner = packed(faded(palette::past, 0));
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddRectFilledMultiColor({0, 0}, {size.x, depth}, edge, edge, inner, inner);
  list.AddRectFilledMultiColor({0, size.y - depth}, size, inner, inner, edge, edge);
  list.AddRectFilledMultiColor({0, 0}, {depth, size.y}, edge, inner, inner, edge);
  list.AddRectFilledMultiColor({size.x - depth, 0}, size, inner, edge, edge, inner);
}

}  // namespace salvo
