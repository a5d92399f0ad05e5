#include "platform/folders.hpp"

#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace fs = std::filesystem;
namespace {

std::optional<fs::path> folder_in(const wchar_t* variable) {
  const wchar_t* value = _wgetenv(variable);
  if (value == nullptr || value[0] == L'\0') return std::nullopt;
  return value;
}

}  // namespace

fs::path program_folder() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return fs::path(name).parent_path();
}

std::optional<fs::path> home_folder() {
  return folder_in(L"USERPROFILE");
}

fs::path config_home() {
  return folder_in(L"APPDATA").value_or(".");
}

fs::path data_home() {
  // Not the roaming folder, which is copied over the network at each sign-in: recordings are large.
  return folder_in(L"LOCALAPPDATA").value_or(".");
}

}  // namespace salvo::platform
