#pragma once

#include <gtest/gtest.h>

#include <csignal>
#include <memory>
#include <thread>

#include "helpers/game_rig.hpp"
#include "helpers/process.hpp"
#include "support/json.hpp"

namespace salvo::test {

/// The real program on an X server of the test's own, played with xdotool.
class RealWindow : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_TRUE(eventually([&] { return server_.output_so_far().ends_with('\n'); }))
        << "is Xvfb installed?";
    // Mesa never frees what it sets up, and the leak checker would blame the game.
    environment_ = {"DISPLAY=:" + split(server_.output_so_far(), '\n')[0],
                    "XDG_DATA_HOME=" + scratch / "data", "XDG_CONFIG_HOME=" + scratch / "config",
                    "ASAN_OPTIONS=detect_leaks=0"};
  }

  /// NAME=VALUE, for whatever is started from now on.
  void add_to_environment(const std::string& setting) { environment_.push_back(setting); }

  /// The window fills the screen, so window and screen coordinates are the same.
  void start(const Words& arguments) {
    Words all = arguments;
    all.emplace_back("--json");
    game_ = std::make_unique<Process>(salvo_command(all), environment_);
    ASSERT_TRUE(eventually([&] {
      return xdotool({"search", "--onlyvisible", "--name", "^Salvo$"}).status == 0;
    }));
  }

  [[nodiscard]] Process start_on_display(const Words& command) const {
    return Process(command, environment_);
  }
  Finished on_display(const Words& command) { return Process(command, environment_).wait(); }
  Finished xdotool(Words arguments) {
    arguments.insert(arguments.begin(), "xdotool");
    return on_display(arguments);
  }
  void move(b2Vec2 to) {
    xdotool({"mousemove", std::to_string(std::lround(to.x)), std::to_string(std::lround(to.y))});
  }
  void click(b2Vec2 at) {
    move(at);
    xdotool({"click", "1"});
  }

  /// It prints its summary as it ends.
  [[nodiscard]] bool has_quit() const { return !game_->output_so_far().empty(); }
  Json quit() {
    game_->signal(SIGTERM);
    const Finished finished = game_->wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return Json::parse(finished.out);
  }

  /// The latest value in a column of a recording that is under way, or -1.
  static double latest(const std::string& recording, const std::string& column) {
    const auto values = csv_column(recording, column);
    return values.empty() ? -1 : values.back();
  }
  /// A file with this extension that the game has made in a folder of the user's data, if any.
  [[nodiscard]] std::string user_file(const std::string& folder,
                                      const std::string& extension) const {
    std::error_code not_yet;
    for (const auto& entry :
         std::filesystem::directory_iterator(scratch / ("data/salvo/" + folder), not_yet)) {
      if (entry.path().extension() == extension) return entry.path();
    }
    return {};
  }

  Scratch scratch;

 private:
  Process server_{
      {"Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"}};
  Words environment_;
  std::unique_ptr<Process> game_;
};

}  // namespace salvo::test
