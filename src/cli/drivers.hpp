#pragma once

#include "cli/outputs.hpp"
#include "game/state/file_kind.hpp"
#include "lab/session/session.hpp"

namespace salvo {

/// Each runs a session to its end, writes its files and prints its summary. False if a file could
/// not be written, which has been reported.
bool run_headless(Session& session, std::uint64_t ticks, const RunOutputs& files);
/// `kind` is that of the options' input.
bool run_in_window(Session& session, const SessionOptions& options, FileKind kind,
                   RunOutputs files);

}  // namespace salvo
