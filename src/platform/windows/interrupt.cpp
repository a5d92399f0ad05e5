#include "platform/interrupt.hpp"

#include <atomic>

#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace {

std::atomic<bool> was_asked_to_stop = false;

/// Runs on a thread of its own.
BOOL WINAPI note_console_event(DWORD event) {
  constexpr UINT interrupted_status = 130;
  if (was_asked_to_stop.exchange(true) && event == CTRL_C_EVENT)
    TerminateProcess(GetCurrentProcess(), interrupted_status);
  // After any other event the process is ended as soon as this returns, or in five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void catch_interrupts() {
  SetConsoleCtrlHandler(note_console_event, TRUE);
}

bool interrupted() {
  return was_asked_to_stop;
}

}  // namespace salvo::platform
