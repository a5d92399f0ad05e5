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

LRESULT CALLBACK note_end_of_session(HWND window, UINT message, WPARAM is_ending, LPARAM detail) {
  if (message != WM_ENDSESSION || is_ending == FALSE)
    return DefWindowProcW(window, message, is_ending, detail);
  was_asked_to_stop = true;
  Sleep(INFINITE);  // The process may be ended as soon as this returns.
  return 0;
}

/// A program that can open windows hears of a log-off or a shutdown only through one, and SDL's
/// ignores it. This one is never shown.
DWORD WINAPI watch_for_end_of_session(void* /*unused*/) {
  WNDCLASSW kind{};
  kind.lpfnWndProc = note_end_of_session;
  kind.lpszClassName = L"Salvo's end of session";
  RegisterClassW(&kind);
  if (CreateWindowW(kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, nullptr, nullptr) ==
      nullptr)
    return 1;
  for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
  return 0;
}

}  // namespace

void catch_interrupts() {
  SetConsoleCtrlHandler(note_console_event, TRUE);
  CloseHandle(CreateThread(nullptr, 0, watch_for_end_of_session, nullptr, 0, nullptr));
}

bool interrupted() {
  return was_asked_to_stop;
}

}  // namespace salvo::platform
