#include <array>

#include "platform/machine.hpp"
#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace {

std::optional<std::string> registry_text(const wchar_t* key, const wchar_t* name) {
  std::array<wchar_t, 256> value{};
  DWORD bytes = sizeof value;
  if (RegGetValueW(HKEY_LOCAL_MACHINE, key, name, RRF_RT_REG_SZ, nullptr, value.data(), &bytes) !=
      ERROR_SUCCESS)
    return std::nullopt;
  std::string text = narrow(value.data());
  return text.erase(text.find_last_not_of(' ') + 1);
}

}  // namespace

std::optional<std::string> cpu_name() {
  return registry_text(LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)",
                       L"ProcessorNameString");
}

std::string system_name() {
  const std::string build =
      registry_text(LR"(SOFTWARE\Microsoft\Windows NT\CurrentVersion)", L"CurrentBuildNumber")
          .value_or("unknown");
  // Timings taken under Wine should not pass for those of Windows.
  const bool is_wine = GetProcAddress(GetModuleHandleW(L"ntdll"), "wine_get_version") != nullptr;
  return (is_wine ? "Wine, as Windows build " : "Windows build ") + build + " x86_64";
}

}  // namespace salvo::platform
