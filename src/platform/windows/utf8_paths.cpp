// In GCC 12 a std::filesystem::path gives narrow text as UTF-8, but takes it by the C locale, which
// on Windows cannot be UTF-8. So the linker is told to send that one conversion here.
#include <codecvt>
#include <locale>

namespace salvo::platform {

using WideFacet = std::codecvt<wchar_t, char, std::mbstate_t>;

/// Stands in for WideFacet::do_in, whose name in the library port.cmake gives.
WideFacet::result widen_as_utf8(const WideFacet* /*facet*/, std::mbstate_t& state, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to,
                                wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" SALVO_WIDENING);

WideFacet::result widen_as_utf8(const WideFacet* /*facet*/, std::mbstate_t& state, const char* from,
                                const char* from_end, const char*& from_next, wchar_t* to,
                                wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}

}  // namespace salvo::platform
