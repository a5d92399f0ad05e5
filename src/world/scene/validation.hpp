#pragma once

#include <string>
#include <vector>

#include "world/scene/key.hpp"
#include "world/scene/scene.hpp"

namespace salvo {

struct Fault {
  std::string key;    ///< Dotted from the top of a file, as in "body.density".
  std::string label;  ///< The editor's name for it.
  Problem problem;

  [[nodiscard]] std::string in_editors_words() const {
    return label + ": " + (problem.in_editor.empty() ? problem.in_file : problem.in_editor);
  }
};

/// What the reader would refuse in the scene's file: every value that is past its limits, or else
/// the first rule that is broken.
std::vector<Fault> validate(const Scene& scene);

}  // namespace salvo
