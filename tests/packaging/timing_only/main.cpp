// A game with no Box2D, RTTI or exceptions, whose fifth frame is slow.
#include <salvo/timing/frame_recorder.hpp>
#include <salvo/timing/statistics.hpp>

int main() {
  salvo::FrameRecorder recorder({.path = "frames.csv", .phases = {"ai", "draw"}});
  for (int frame = 0; frame < 60; ++frame) {
    const auto timer = recorder.time("draw");
    recorder.add_ms("ai", frame == 4 ? 5000 : 1);
    recorder.record_pool({.active = 100, .reserved = 28});
    recorder.end_frame(frame == 4 ? 5015 : 16);
  }
  return recorder.finish() && salvo::median({1, 2, 3}) == 2 ? 0 : 1;
}
