#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "scene/scene_catalogue.hpp"
#include "scene/scene_reader.hpp"
#include "support/errors.hpp"

namespace salvo::test {

/// A scene from the lines that follow `format = 1`, so the first of them is line 2.
inline Scene scene_of(const std::string& lines) {
  return parse_scene("format = 1\n" + lines, "test.toml");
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
