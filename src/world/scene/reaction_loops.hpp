#pragma once

#include <optional>
#include <string>

#include "world/scene/scene.hpp"

namespace salvo {

/// A reaction turns one shot into at most one other, so all of them end unless some lead back to
/// where they began, without using up anything else. If this one would, with the shipped ones, the
/// scene's earlier ones and the flames that kinds give off, this gives the way round, as in "ice →
/// water → ice". Precondition: it is among the scene's own.
std::optional<std::string> loop_closed_by(const ReactionDef& reaction, const Scene& scene);

}  // namespace salvo
