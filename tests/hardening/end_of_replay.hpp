#pragma once

#include <memory>
#include <utility>

#include "lab/session/session.hpp"

namespace salvo {

inline Summary end_of(Replay replay) {
  Session session(ReplayPlayer(std::make_shared<Replay>(std::move(replay)), {}));
  while (session.simulation().ticks() < session.player()->replay().ticks) session.tick();
  return session.summary();
}

}  // namespace salvo
