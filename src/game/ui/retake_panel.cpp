#include "game/ui/retake_panel.hpp"

namespace salvo {
namespace {

void offer_second_pass(const RetakeView& view, Ui& ui) {
  wrapped_text(Label("Old pool: {}{}. New pool: {}.",
                     pool_in_words(view.pool_then, view.chosen_pool).c_str(),
                     view.pool_changed_later ? ", with your later changes" : "",
                     pool_in_words(view.chosen_pool, view.pool_then).c_str()),
               palette::reserved, Font::small);
  wrapped_text(Label("The same input plays again for {:.1f} s, up to the flag on the timeline, "
                     "and the two passes are compared.",
                     in_seconds(view.stretch.end - view.stretch.begin)),
               palette::muted, Font::small);
  const float width = share_of_row(2);
  if (toggle_button("Compare (Space)", true, palette::active, width))
    ui.requests.emplace_back(WorldAction::toggle_pause);
  ui.areas.compare_button = Area::of_last_item();
  ImGui::SameLine();
  if (!button("Keep the old pool", width)) return;
  for (const Command& command : pool_commands(view.pool_then)) ui.requests.emplace_back(command);
}

void offer_ways_on(const RetakeView& view, Ui& ui) {
  const LevelState* level = view.simulation.level();
  if (level == nullptr) {
    wrapped_text(
        "Fire or paint to replace what followed, or change the pool to compare it on the same "
        "shots.",
        palette::text, Font::small);
  } else if (level->targets_left() > 0) {
    wrapped_text("Fire to try another way.", palette::text, Font::small);
  }
  const float width = share_of_row(2);
  if (button(view.stands_still ? "Play as it was (Space)###on" : "Pause (Space)###on", width))
    ui.requests.emplace_back(WorldAction::toggle_pause);
  ImGui::SameLine();
  if (button("Take over (C)", width)) ui.requests.emplace_back(WorldAction::take_over);
  tooltip("Play on from here, without what you did next.");
}

}  // namespace

Label pool_in_words(const Settings& pool, const Settings& other) {
  fmt::basic_memory_buffer<char, 100> words;
  const auto add = [&](bool differs, std::string_view part) {
    if (differs) fmt::format_to(fmt::appender(words), "{}{}", words.size() > 0 ? ", " : "", part);
  };
  add(pool.pool_size != other.pool_size,
      Label("{} bod{}", fmt::group_digits(pool.pool_size), pool.pool_size == 1 ? "y" : "ies"));
  add(pool.overflow != other.overflow, name_of(pool.overflow));
  add(pool.strategy != other.strategy,
      pool.strategy == Strategy::none ? "no pooling" : name_of(pool.strategy));
  add(pool.flight != other.flight, name_of(pool.flight));
  return Label("{}", std::string_view(words.data(), words.size()));
}

float draw_retake_panel(const RetakeView& view, const Area& room, Ui& ui) {
  const float width = std::max(std::min(scaled(330), room.width()), 1.0F);
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room.height(), 1.0F)});
  begin_panel("retake", room.low, {0, 0});
  ImGui::PushFont(font(Font::small));
  if (const LevelState* level = view.simulation.level();
      level != nullptr && level->targets_left() > 0)
    wrapped_text("A win after a rewind earns two stars at most.", palette::flame, Font::small);
  view.chosen_pool != view.pool_then ? offer_second_pass(view, ui) : offer_ways_on(view, ui);
  ImGui::PopFont();
  return end_panel();
}

}  // namespace salvo
