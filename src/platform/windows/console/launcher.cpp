// salvo.com. A shell does not wait for a windowed program, so it would give no exit status. But it
// prefers .com to .exe, and this is a console program that runs salvo.exe and waits.
#include <windows.h>

#include <array>
#include <cstdio>
#include <cwchar>

namespace {

/// salvo.exe hears the same events, and ends cleanly.
BOOL WINAPI go_on_waiting(DWORD /*event*/) {
  return TRUE;
}

}  // namespace

int main() {
  static std::array<wchar_t, 32768> program{};
  const DWORD length = GetModuleFileNameW(nullptr, program.data(), program.size());
  std::wmemcpy(&program[length - 3], L"exe", 3);

  STARTUPINFOW startup{};
  startup.cb = sizeof startup;
  startup.dwFlags = STARTF_USESTDHANDLES;
  startup.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
  startup.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
  startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
  PROCESS_INFORMATION game{};
  SetConsoleCtrlHandler(go_on_waiting, TRUE);
  if (CreateProcessW(program.data(), GetCommandLineW(), nullptr, nullptr, TRUE, 0, nullptr, nullptr,
                     &startup, &game) == FALSE) {
    std::fputs("salvo: cannot start salvo.exe, which belongs in the same folder\n", stderr);
    return 1;
  }
  WaitForSingleObject(game.hProcess, INFINITE);
  DWORD status = 1;
  GetExitCodeProcess(game.hProcess, &status);
  return static_cast<int>(status);
}
