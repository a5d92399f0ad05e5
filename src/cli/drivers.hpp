#pragma once

#include <memory>

#include "cli/outputs.hpp"
#include "game/state/file_kind.hpp"
#include "lab/session/session.hpp"

namespace salvo {

/// Each runs a session to its end, writes its files and prints its summary. False if a file could
/// not be written, which has been reported.
bool run_headless(Session& session, std::uint64_t ticks, const RunOutputs& files);
/// `kind` is that of the options' input. In a browser this returns at once, and the game goes on.
bool run_in_window(std::shared_ptr<Session> session, const SessionOptions& options, FileKind kind,
                   RunOutputs files);

}  // namespace salvo
