#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <functional>

#include "support/errors.hpp"
#include "world/scene/scene_catalogue.hpp"
#include "world/scene/scene_reader.hpp"

namespace salvo::test {

/// For tests that count shots, since every grain is one.
inline constexpr const char* dry_playground =
    SALVO_SOURCE_FOLDER "/tests/cases/dry-playground.toml";

/// A scene from the lines that follow `format = 1`, so the first of them is line 2.
inline Scene scene_of(const std::string& lines) {
  return parse_scene("format = 1\n" + lines, "test.toml");
}

/// The lines of a scene in tests/cases, without its `format`.
inline std::string case_lines(const std::string& name) {
  std::ifstream file(SALVO_SOURCE_FOLDER "/tests/cases/" + name + ".toml");
  std::string lines;
  for (std::string line; std::getline(file, line);) {
    if (line != "format = 1") lines += line + '\n';
  }
  return lines;
}

/// The message of the InputError that `attempt` throws.
inline std::string refusal(const std::function<void()>& attempt) {
  try {
    attempt();
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing was refused";
}

}  // namespace salvo::test
