// The program is a windowed one, so that it opens no console. It uses that of whatever started it.
#include "platform/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <malloc.h>
#include <cstdio>
#include <cstdlib>

#include "platform/windows/win32.hpp"

// The C library's own, which MinGW's headers leave out.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment,
                              int expands_wildcards, int* new_mode);

namespace salvo::platform {
namespace {

bool leads_somewhere(DWORD standard) {
  return GetFileType(GetStdHandle(standard)) != FILE_TYPE_UNKNOWN;
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != FALSE;
}

bool is_heard = true;

void connect_standard_streams() {
  const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
  const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
  const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE;
  is_heard = has_errors || has_console;
  const char* otherwise = has_console ? "CONOUT$" : "NUL";
  for (const auto& [stream, is_connected] : {std::pair(stdout, has_output), {stderr, has_errors}}) {
    if (!is_connected && std::freopen(otherwise, "w", stream) == nullptr) continue;
    // A file or a pipe gets the same bytes as on other systems.
    if (_isatty(_fileno(stream)) == 0) _setmode(_fileno(stream), _O_BINARY);
  }
  // Unbuffered, a letter's bytes would reach the console one at a time, and be shown as rubbish.
  std::setvbuf(stderr, nullptr, _IOFBF, BUFSIZ);
  if (!has_console) return;
  static const UINT earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(earlier_code_page); });
}

}  // namespace

std::vector<std::string> start_process(int /*argc*/, const char* const* /*argv*/) {
  connect_standard_streams();
  // Those of main() are in the user's code page, which lacks most scripts. And Windows' shells
  // leave wildcards to the program.
  constexpr int expands_wildcards = 1;
  int count = 0;
  wchar_t** words = nullptr;
  wchar_t** environment = nullptr;
  int new_mode = 0;
  __wgetmainargs(&count, &words, &environment, expands_wildcards, &new_mode);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
  return arguments;
}

void show_if_unseen(std::string_view last_words) {
  if (is_heard) return;
  const auto length = static_cast<int>(last_words.size());
  std::wstring text(last_words.size(), L'\0');
  MultiByteToWideChar(CP_UTF8, 0, last_words.data(), length, text.data(), length);
  MessageBoxW(nullptr, text.c_str(), L"Salvo", MB_ICONERROR);
}

std::int64_t process_id() {
  return GetCurrentProcessId();
}

bool stderr_is_terminal() {
  return is_console(GetStdHandle(STD_ERROR_HANDLE));
}

std::size_t heap_block_size(void* block) {
  return block == nullptr ? 0 : _msize(block);
}

bool has_display() {
  return true;
}

}  // namespace salvo::platform
