#include "platform/encoding.hpp"

#include <cstring>
#include <map>
#include <optional>

#include "platform/windows/win32.hpp"

namespace salvo::platform {
namespace {

/// Windows knows encodings by number.
std::optional<UINT> code_page_of(const std::string& name) {
  static const std::map<std::string, UINT> named{
      {"UTF-8", CP_UTF8}, {"SHIFT_JIS", 932},     {"UHC", 949},      {"EUC-KR", 949},
      {"BIG5", 950},      {"GB18030", 54936},     {"EUC-JP", 20932}, {"KOI8-R", 20866},
      {"TIS-620", 874},   {"MAC-CYRILLIC", 10007}};
  if (const auto found = named.find(name); found != named.end()) return found->second;
  for (const auto& [family, first] : {std::pair("WINDOWS-", 0), {"IBM", 0}, {"ISO-8859-", 28590}}) {
    if (name.starts_with(family)) return first + std::stoi(name.substr(std::strlen(family)));
  }
  return std::nullopt;
}

std::optional<std::wstring> to_wide(const std::string& bytes, const std::string& encoding) {
  if (encoding.starts_with("UTF-16")) {
    std::wstring wide(bytes.size() / 2, L'\0');
    std::memcpy(wide.data(), bytes.data(), 2 * wide.size());
    if (bytes.starts_with("\xFE\xFF")) {
      for (wchar_t& unit : wide) unit = _byteswap_ushort(unit);
    }
    return wide;
  }
  const auto page = code_page_of(encoding);
  if (!page || IsValidCodePage(*page) == FALSE) return std::nullopt;
  const auto size = static_cast<int>(bytes.size());
  std::wstring wide(bytes.size(), L'\0');
  wide.resize(MultiByteToWideChar(*page, 0, bytes.data(), size, wide.data(), size));
  return wide;
}

}  // namespace

std::string to_utf8(std::string bytes, const std::string& encoding) {
  const std::optional<std::wstring> decoded = to_wide(bytes, encoding);
  if (!decoded) return bytes;
  std::wstring wide = *decoded;
  std::erase(wide, L'\uFFFD');
  const auto convert_into = [&](char* text, std::size_t size) {
    return WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text,
                               static_cast<int>(size), nullptr, nullptr);
  };
  bytes.resize(convert_into(nullptr, 0));
  convert_into(bytes.data(), bytes.size());
  return bytes;
}

}  // namespace salvo::platform
