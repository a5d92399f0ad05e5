#pragma once

namespace salvo {

/// From now on SIGINT and SIGTERM only make interrupted() true, so that a loop can end cleanly.
void catch_interrupts();
bool interrupted();

}  // namespace salvo
