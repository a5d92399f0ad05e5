// The folders are Emscripten's, in memory. The page keeps a copy of the home folder in the browser.
#include "platform/folders.hpp"

namespace salvo::platform {
namespace {

constexpr const char* browser_home = "/browser";

}  // namespace

std::filesystem::path program_folder() {
  return "/bin";
}

std::optional<std::filesystem::path> home_folder() {
  return browser_home;
}

std::filesystem::path config_home() {
  return browser_home;
}

std::filesystem::path data_home() {
  return browser_home;
}

}  // namespace salvo::platform
