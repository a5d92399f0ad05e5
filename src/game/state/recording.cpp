#include "game/state/recording.hpp"

namespace salvo {

void Recording::start(const std::filesystem::path& path, IfExists if_exists,
                      std::string metadata_json) {
  stop();
  std::erase_if(recorders_, [](const auto& recorder) { return recorder->progress().done; });
  renaming_ = std::make_shared<std::promise<std::string>>();
  new_name_ = renaming_->get_future();
  const auto renamed = [promise = renaming_](const std::filesystem::path& name) {
    promise->set_value(name.string());
  };
  recorders_.push_back(std::make_unique<Recorder>(
      recording_file(path, if_exists, std::move(metadata_json), renamed), Writing::lose_when_full));
  status_ = {};
  status_.on = writing_ = true;
  status_.path = path.string();
}

void Recording::stop() {
  if (status_.on) recorders_.back()->stop();
  status_.on = false;
}

void Recording::add(const FrameRow& row) {
  if (status_.on) recorders_.back()->add(row);
  refresh_status();
}

void Recording::finish() {
  stop();
  for (const auto& recorder : recorders_) recorder->finish();
  refresh_status();
}

void Recording::refresh_status() {
  if (recorders_.empty() || !status_.error.empty()) return;
  const RecordingProgress latest = recorders_.back()->progress();
  if (new_name_.valid() && new_name_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
    status_.path = new_name_.get();
  status_.rows = latest.rows;
  status_.rows_lost = latest.rows_lost;
  status_.error = latest.error;
  if (latest.done) status_.on = writing_ = false;
}

}  // namespace salvo
