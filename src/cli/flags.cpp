#include "cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "cli/subcommands.hpp"
#include "session/metadata.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

/// Stricter than CLI11, which reads 010 as eight and lets NaN through a range check.
template <class Number>
Number parse_number(std::string_view flag, std::string_view text, Number low, Number high) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high)
    return value;
  throw InputError(
      fmt::format("{}: \"{}\" is not allowed. Use a {}number from {} to the limit of {}.", flag,
                  printable(text), std::is_integral_v<Number> ? "whole " : "", low, high));
}

template <class Number, class Target>
void add_number(CLI::App& app, const std::string& flag, Target& target, Number low, Number high,
                const std::string& help) {
  app.add_option_function<std::string>(
         flag,
         [=, &target](const std::string& text) { target = parse_number(flag, text, low, high); },
         help)
      ->type_name(std::is_integral_v<Number> ? "N" : "X");
}

template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, std::optional<Enum>& target,
                const std::string& help) {
  const auto choose = [flag, &target](const std::string& word) {
    target = from_name<Enum>(lower_case(word));
    if (target) return;
    throw InputError(fmt::format("{}: \"{}\" is not known. Use {}.", flag, printable(word),
                                 list_choices(names<Enum>)));
  };
  app.add_option_function<std::string>(flag, choose,
                                       fmt::format("{}: {}", help, list_choices(names<Enum>)))
      ->type_name("WORD");
}

void add_file(CLI::App& app, const std::string& flag, std::string& path, const std::string& help) {
  const auto set = [flag, &path](const std::string& text) {
    if (text.empty() || text.starts_with("--"))
      throw InputError(flag + " needs a file name after it.");
    path = text;
  };
  app.add_option_function<std::string>(flag, set, help)->type_name("FILE");
}

void add_settings_flags(CLI::App& app, SettingsOverrides& settings) {
  add_number(app, "--pool", settings.pool_size, 0U, max_pool_size,
             "Pool size: active + reserved bodies");
  add_choice(app, "--overflow", settings.overflow, "With no body in reserve");
  add_choice(app, "--strategy", settings.strategy, "For a released body");
  add_choice(app, "--flight", settings.flight, "Whether shots keep their bodies");
  add_number<std::uint64_t>(app, "--seed", settings.seed, 0, UINT64_MAX, "Random seed (default 1)");
  add_number(app, "--rate-scale", settings.rate_scale, 0.0, 1e6, "Multiply every emitter's rate");
}

void add_window_flags(CLI::App& app, WindowOptions& window) {
  app.add_flag("--uncapped", window.uncapped,
               "In a window: one tick a frame, no vsync, no limiter");
  const auto set_size = [&window](const std::string& text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos)
      throw InputError("--window: write a width and a height, as in 1920x1080.");
    window.width = parse_number("--window", text.substr(0, cross), 480, 8192);
    window.height = parse_number("--window", text.substr(cross + 1), 320, 8192);
  };
  app.add_option_function<std::string>("--window", set_size, "Window size (default 1280x720)")
      ->type_name("WxH");
  add_number(app, "--ui-scale", window.ui_scale, 0.5F, 4.0F, "Size of text and panels");
}

void add_session_flags(CLI::App& app, SessionOptions& options) {
  constexpr std::uint64_t max_ticks = 1'000'000'000'000;
  add_settings_flags(app, options.settings);
  add_number<std::uint64_t>(app, "--ticks", options.ticks, 0, max_ticks,
                            "Stop after N ticks of 1/60 s");
  add_number<std::uint64_t>(app, "--warmup", options.warmup, 0, max_ticks,
                            "Leave the first N ticks out of the timings");
  add_window_flags(app, options.window);
  OutputOptions& outputs = options.outputs;
  app.add_flag("--json", outputs.json, "Print the summary as JSON");
  add_file(app, "--record", outputs.record, "Write frame timings as CSV");
  add_file(app, "--state", outputs.state, "At the end, write the live shots as CSV");
  add_file(app, "--screenshot", outputs.screenshot, "Write the last frame as PNG");
  app.add_flag("--force", outputs.force, "Let a recording replace an existing file");
}

/// Names the first argument that nothing took, and the flag that it most resembles.
[[noreturn]] void refuse_extra(const CLI::App& app) {
  const CLI::App& used = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  const std::vector<std::string> extras = app.remaining(true);
  const std::string extra = extras.empty() ? "" : extras.front();
  if (!extra.starts_with("-")) {
    throw InputError(fmt::format(
        "unexpected argument \"{}\". See `salvo --help` for the subcommands.", printable(extra)));
  }
  std::vector<std::string_view> flags;
  for (const CLI::Option* option : used.get_options())
    flags.insert(flags.end(), option->get_lnames().begin(), option->get_lnames().end());
  const std::size_t start = std::min(extra.find_first_not_of('-'), extra.size());
  throw InputError(fmt::format("unknown flag {}. Did you mean --{}?", printable(extra),
                               nearest_word(extra.substr(start, extra.find('=') - start), flags)));
}

}  // namespace

std::function<int()> parse_command_line(int argc, const char* const* argv) {
  CLI::App app(
      "Salvo: a physics artillery sandbox that shows what pooling costs and saves.\n"
      "With no subcommand it opens a window to play in.",
      "salvo");
  app.option_defaults()->take_last();
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "salvo " + build_description());
  const std::string scene_help = "A scene file, or the name of a shipped scene";

  SessionOptions options;
  const CLI::Option* played = app.add_option("SCENE", options.scene, scene_help);
  add_session_flags(app, options);

  CLI::App& run_app = *app.add_subcommand(
      "run", "Simulate with no window, as fast as it goes (600 ticks unless told)");
  run_app.add_option("SCENE", options.scene, scene_help)->required();
  add_session_flags(run_app, options);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return [] { return 0; };
  } catch (const CLI::ExtrasError&) {
    refuse_extra(app);
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}. See `salvo --help`.", error.what()));
  }
  if (played->count() > 0 && !app.get_subcommands().empty()) {
    throw InputError("the subcommand comes before the scene, as in `salvo run rain`.");
  }
  if (run_app.parsed()) return [options] { return run(options); };
  return [options] { return play(options); };
}

}  // namespace salvo
