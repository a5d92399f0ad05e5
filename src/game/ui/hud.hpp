#pragma once

#include "game/render/effects.hpp"
#include "game/ui/game_status.hpp"
#include "game/ui/requests.hpp"
#include "game/ui/widgets.hpp"
#include "world/sim/simulation.hpp"

namespace salvo {

/// In the top left corner of `room`, over the sky: the scene's name, a level's goals or a duel's
/// turn, and the state of time. Gives the y of its lower edge.
float draw_caption(const Simulation& simulation, const GameStatus& status, const Area& room);
/// In its top right corner, while the player has moved the camera. Gives the width that it took.
float draw_view_button(const GameStatus& status, const Area& room, Requests& requests);

/// At the top of `room`, in the middle.
void draw_notice(std::string_view warning, const Notice& notice, const Area& room);

/// Beside the cannon, while `strength` is above 0.
void draw_refusal(float strength, b2Vec2 cannon, const Camera& camera);

void draw_score_popups(std::span<const ScorePopup> popups, const Camera& camera,
                       bool reduced_motion);

}  // namespace salvo
