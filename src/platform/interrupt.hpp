#pragma once

namespace salvo::platform {

/// From now on a request to stop, such as Ctrl+C, a closed terminal or a log-off, only makes
/// interrupted() true, so that a loop can end cleanly. A Ctrl+C after that exits with status 130,
/// whatever the program is doing.
void catch_interrupts();
bool interrupted();

}  // namespace salvo::platform
