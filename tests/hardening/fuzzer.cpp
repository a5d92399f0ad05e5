#include <cstdint>
#include <cstdlib>

#include "hardening/readers.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
  static const char* const reader = std::getenv("SALVO_READER");
  salvo::test::read_and_use(reader != nullptr ? reader : "", std::string(bytes, bytes + count));
  return 0;
}
