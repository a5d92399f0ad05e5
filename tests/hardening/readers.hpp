#pragma once

#include <string>
#include <string_view>

namespace salvo::test {

/// Gives any bytes to one reader ("scene", "replay", "link", "log" or "settings"), then puts what
/// it accepts to use. False if the reader refused them. Anything thrown is a fault.
bool read_and_use(std::string_view reader, const std::string& bytes);

}  // namespace salvo::test
