#pragma once

#include "game/render/effects.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/requests.hpp"
#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// What frames the world: the scene's name and menu buttons, and the state of time.
/// `free_width` is the width that the overlay leaves.
/// Gives the y of the lower edge of what is in the top left corner.
float draw_hud(const Simulation& simulation, const GameStatus& status, float free_width,
               Requests& requests);

/// Along the bottom: as many hints of the controls as fit, most useful first.
void draw_hints(const Simulation& simulation, bool holds_tool, float left, float right);

/// A key, and what it does.
using KeyHint = std::pair<const char*, const char*>;
void draw_hints(const Simulation& simulation, std::span<const KeyHint> hints, float left,
                float right);

/// How opaque the backing of text over the world should be, from 0 to 1.
float caption_background_alpha(const Simulation& simulation);

/// At the top of `room`, in the middle.
void draw_notice(std::string_view warning, const Notice& notice, const Area& room);

/// Beside the cannon, while `strength` is above 0.
void draw_refusal(float strength, b2Vec2 cannon, const Camera& camera);

void draw_score_popups(std::span<const ScorePopup> popups, const Camera& camera,
                       bool reduced_motion);

}  // namespace salvo
