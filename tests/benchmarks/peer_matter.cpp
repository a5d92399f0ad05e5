#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <memory>
#include <nlohmann/json.hpp>

#include "benchmarks/peers.hpp"
#include "support/errors.hpp"

namespace salvo::benchmark {
namespace {

std::string describe_for_matter(const Scene& scene) {
  const auto corners = [](const b2AABB& box) {
    return std::array{box.lowerBound.x, box.lowerBound.y, box.upperBound.x, box.upperBound.y};
  };
  const EmitterDef& emitter = scene.emitters.front();
  const ProjectileDef& kind = scene.projectiles[emitter.projectile];
  nlohmann::json json{{"gravity", scene.gravity.y},
                      {"bounds", corners(scene.bounds)},
                      {"area", corners(emitter.area)},
                      {"perTick", emitter.per_second / ticks_per_second},
                      {"angle", {emitter.angle_deg.low, emitter.angle_deg.high}},
                      {"speed", {emitter.speed.low, emitter.speed.high}},
                      {"radius", kind.radius_m},
                      {"lifetimeTicks", kind.lifetime_s * ticks_per_second}};
  for (const BodyDef& body : scene.bodies) {
    for (std::size_t copy = 0; copy < body.copies(); ++copy)
      json["walls"].push_back(corners(body.box_of(copy)));
  }
  return json.dump();
}

/// A child process that takes a byte for each tick, and answers with its number of live shots.
class MatterProcess {
 public:
  MatterProcess(const char* package_folder, const std::string& scene) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0 ||
        (child_ = fork()) < 0)
      throw IoError("cannot start Node.js");
    if (child_ == 0) {
      dup2(ends[1], STDIN_FILENO);
      dup2(ends[1], STDOUT_FILENO);
      execlp("node", "node", SALVO_SOURCE_FOLDER "/tests/benchmarks/peer_matter.js", package_folder,
             scene.c_str(), nullptr);
      _exit(1);
    }
    close(ends[1]);
    channel_ = ends[0];
  }
  MatterProcess(const MatterProcess&) = delete;
  MatterProcess& operator=(const MatterProcess&) = delete;
  ~MatterProcess() {
    close(channel_);
    waitpid(child_, nullptr, 0);
  }

  void tick() {
    if (send(channel_, "t", 1, MSG_NOSIGNAL) != 1 ||
        recv(channel_, &live_, sizeof live_, MSG_WAITALL) != sizeof live_)
      throw IoError("the Matter.js peer has stopped");
  }
  [[nodiscard]] std::size_t live() const { return live_; }

 private:
  pid_t child_ = -1;
  int channel_ = -1;
  std::uint32_t live_ = 0;
};

}  // namespace

std::optional<Runner> matter_peer(const Scene& scene) {
  const char* folder = std::getenv("SALVO_MATTER");
  if (folder == nullptr) return std::nullopt;
  const auto process = std::make_shared<MatterProcess>(folder, describe_for_matter(scene));
  return Runner{[=] { process->tick(); }, [=] { return process->live(); }};
}

}  // namespace salvo::benchmark
