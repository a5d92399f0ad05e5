#pragma once

#include <sys/types.h>

#include <functional>
#include <string>
#include <vector>

#include "helpers/scratch.hpp"

namespace salvo::test {

using Words = std::vector<std::string>;

struct Finished {
  int status;  ///< 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
};

/// A child process, ended at the end of the scope if it is still running.
class Process {
 public:
  /// `environment` holds NAME=VALUE settings to add.
  explicit Process(const Words& command, const Words& environment = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void signal(int number) const;
  Finished wait();
  [[nodiscard]] std::string output_so_far() const { return contents(streams_ / "out"); }

 private:
  Scratch streams_;
  pid_t id_ = 0;
};

/// This build's, unless the environment names a port's in SALVO_PORT.
std::string salvo_program();
Words salvo_command(const Words& arguments);

inline Finished run_salvo(const Words& arguments, const Words& environment = {}) {
  return Process(salvo_command(arguments), environment).wait();
}

/// Polls until `condition` holds. The time limit only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition);

/// An environment for a window off-screen. Mesa never frees what it sets up, and the leak checker
/// would blame the game.
inline const Words without_mesa{"SDL_RENDER_DRIVER=software", "SDL_FRAMEBUFFER_ACCELERATION=0"};

}  // namespace salvo::test
