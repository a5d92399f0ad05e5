#include "cli/flags.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/subcommands.hpp"
#include "cli/version.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace salvo {
namespace {

constexpr const char* force_help = "Let an output replace any existing file but an input";

/// CLI11 gives meanings of its own to "[a,b]", "{}", "++" and "%%", which are all names that a file
/// can have. Such an argument goes through it behind a character that no real one can hold.
std::string escaped_argument(const std::string& argument) {
  const bool special =
      argument.starts_with('[') || argument == "{}" || argument == "++" || argument == "%%";
  return special ? '\0' + argument : argument;
}

std::string unescaped_argument(std::string argument) {
  if (argument.starts_with('\0')) argument.erase(0, 1);
  return argument;
}

/// What the program and all its subcommands share. Call it once their own flags are added.
void add_common_flags(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    if (option->get_expected_min() > 0) option->transform(unescaped_argument);
  }
  app.set_version_flag("--version", version_text());
  for (CLI::App* subcommand : app.get_subcommands({})) add_common_flags(*subcommand);
}

/// Stricter than CLI11, which reads 010 as eight and lets NaN through a range check.
template <class Number>
Number parse_number(std::string_view flag, std::string_view text, Number low, Number high) {
  if (const auto value = parse_exactly<Number>(text); value && *value >= low && *value <= high)
    return *value;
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

void add_word(CLI::App& app, const std::string& flag, std::span<const std::string_view> words,
              const std::function<void(std::size_t)>& chosen, const std::string& help) {
  const auto choose = [=](const std::string& word) {
    const auto found = std::find(words.begin(), words.end(), lower_case(word));
    if (found == words.end()) {
      throw InputError(fmt::format("{}: \"{}\" is not known. Use {}.", flag, printable(word),
                                   list_choices(words)));
    }
    chosen(static_cast<std::size_t>(found - words.begin()));
  };
  app.add_option_function<std::string>(flag, choose,
                                       fmt::format("{}: {}", help, list_choices(words)))
      ->type_name("WORD");
}

template <class Enum>
void add_choice(CLI::App& app, const std::string& flag, std::optional<Enum>& target,
                const std::string& help) {
  add_word(
      app, flag, names<Enum>, [&target](std::size_t index) { target = static_cast<Enum>(index); },
      help);
}

void add_file_flag(CLI::App& app, const std::string& flag, std::string& path,
                   const std::string& help) {
  const auto set = [flag, &path](const std::string& text) {
    if (text.empty() || text.starts_with("--"))
      throw InputError(flag + " needs a file name after it.");
    path = text;
  };
  app.add_option_function<std::string>(flag, set, help)->type_name("FILE");
}

void add_seed_flag(CLI::App& app, SettingsOverrides& settings) {
  add_number<std::uint64_t>(app, "--seed", settings.seed, 0, UINT64_MAX, "Random seed (default 1)");
}

void add_workload_flags(CLI::App& app, SettingsOverrides& settings) {
  add_choice(app, "--flight", settings.flight, "Whether shots keep, borrow or never have bodies");
  add_seed_flag(app, settings);
  add_number(app, "--rate-scale", settings.rate_scale, 0.0, 1e6, "Multiply every emitter's rate");
}

void add_threads_flag(CLI::App& app, std::size_t& threads) {
  add_number<std::size_t>(
      app, "--threads", threads, 1, max_threads,
      "Threads for the simulation; no result depends on it (default: the cores)");
}

void add_settings_flags(CLI::App& app, SettingsOverrides& settings) {
  add_number(app, "--pool", settings.pool_size, 0U, max_pool_size,
             "Pool size: active + reserved bodies");
  add_choice(app, "--overflow", settings.overflow, "With no body in reserve");
  add_choice(app, "--strategy", settings.strategy, "For a released body");
  add_workload_flags(app, settings);
}

void add_window_flags(CLI::App& app, WindowOptions& window) {
  app.add_flag("--uncapped", window.uncapped,
               "In a window: one tick a frame, no vsync, no limiter");
  const auto set_size = [&window](const std::string& text) {
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos)
      throw InputError("--window: write a width and a height, as in 1920x1080.");
    window.is_chosen = true;
    window.width = parse_number("--window", text.substr(0, cross), 480, 8192);
    window.height = parse_number("--window", text.substr(cross + 1), 320, 8192);
  };
  app.add_option_function<std::string>("--window", set_size, "Window size (default 1280x720)")
      ->type_name("WxH");
  add_number(app, "--ui-scale", window.ui_scale, 0.5F, 4.0F, "Size of text and panels");
  add_number<std::size_t>(app, "--history", window.history_mb, 0, 2048,
                          "Megabytes of memory for rewinding (default 256; 0 turns it off)");
}

void add_running_flags(CLI::App& app, SessionOptions& options) {
  add_threads_flag(app, options.threads);
  add_number<std::uint64_t>(app, "--ticks", options.ticks, 0, max_ticks,
                            "Stop after N ticks of 1/60 s");
  add_number<std::uint64_t>(app, "--warmup", options.warmup, 0, max_ticks,
                            "Leave the first N ticks out of the timings");
  add_window_flags(app, options.window);
  OutputOptions& outputs = options.outputs;
  app.add_flag("--json", outputs.json, "Print the summary as JSON");
  add_file_flag(app, "--record", outputs.record, "Write frame timings as CSV");
  add_file_flag(app, "--save-replay", outputs.replay, "Write a replay");
  add_file_flag(app, "--state", outputs.state, "At the end, write the live shots as CSV");
  add_file_flag(app, "--bodies", outputs.bodies, "At the end, write the unbroken bodies as CSV");
  add_file_flag(app, "--screenshot", outputs.screenshot, "Write the last frame as PNG");
  app.add_flag("--force", outputs.force, force_help);
}

void add_session_flags(CLI::App& app, SessionOptions& options) {
  add_settings_flags(app, options.settings);
  add_running_flags(app, options);
}

void add_duel_flags(CLI::App& app, SessionOptions& options) {
  const auto set_seats = [&options](const std::string& text) {
    const std::string lower = lower_case(text);
    std::string_view second = lower;
    const auto first_seat = from_name<Seat>(trimmed(take_until(second, ',')));
    const auto second_seat = from_name<Seat>(trimmed(second));
    if (!first_seat || !second_seat) {
      throw InputError(
          fmt::format("--players: \"{}\" is not two players. Write two of {}, as in human,easy.",
                      printable(text), list_choices(names<Seat>)));
    }
    options.seats = {*first_seat, *second_seat};
  };
  app.add_option_function<std::string>(
         "--players", set_seats,
         fmt::format("Two of {} (default human,easy)", list_choices(names<Seat>)))
      ->type_name("A,B");
  add_seed_flag(app, options.settings);
  add_running_flags(app, options);
  add_file_flag(app, "--save-link", options.outputs.link, "At the end, write the match as a link");
}

void add_bench_flags(CLI::App& app, BenchOptions& options) {
  app.add_option("INPUT", options.input,
                 "A scene or a replay (default: the playground, with scripted fire)");
  add_workload_flags(app, options.settings);
  add_threads_flag(app, options.def.threads);
  add_number(app, "--pool", options.def.extra_size, 0U, max_pool_size,
             "One more pool size for the sweep");
  add_number<std::uint64_t>(app, "--ticks", options.ticks, 1, max_ticks,
                            "Ticks of input (default: until demand settles, or the whole replay)");
  add_number<std::uint64_t>(app, "--warmup", options.def.warmup_ticks, 0, max_ticks,
                            "Time all the ticks after these (default: only the busiest stretch)");
  add_number(app, "--repeats", options.def.repeats, 1, 1000,
             "Repeats of each case (default 3 to 7)");
  add_number(app, "--seconds", options.seconds, 0.1, 1e6,
             "Time budget; longer input is cut short (default 45)");
  app.add_flag("--json", options.json, "Print the result as JSON");
}

void add_report_flags(CLI::App& app, ReportOptions& options) {
  static constexpr auto marks = std::to_array<std::string_view>({"point", "comma"});
  app.add_option("FILE", options.files,
                 "Salvo, MangoHud or PresentMon logs; the first is the baseline")
      ->required()
      ->take_all();
  app.add_flag("--json", options.json, "Print the summary as JSON");
  add_file_flag(app, "--html", options.html, "Write a self-contained page of charts");
  add_file_flag(app, "--trace", options.trace, "Write Trace Event JSON, for Perfetto");
  add_file_flag(app, "--mangohud", options.mangohud, "Write one run in MangoHud's layout");
  app.add_flag("--force", options.force, force_help);
  add_number(app, "--fail-if-slower", options.fail_if_slower, 0.0, 1e6,
             "Exit 1 if a run is over X percent slower than its like in the first log");
  add_word(
      app, "--metric", gate_metric_names,
      [&options](std::size_t index) { options.metric = static_cast<GateMetric>(index); },
      "What --fail-if-slower compares (default p50)");
  app.add_option("--only", options.only, "Keep only runs with this text in their name");
  add_word(
      app, "--decimal", marks,
      [&options](std::size_t index) {
        options.decimal_mark = index == 0 ? DecimalMark::point : DecimalMark::comma;
      },
      "The decimal mark, where a file does not show it");
}

/// Names the first argument that nothing took, and the flag that it most resembles.
[[noreturn]] void refuse_extra(const CLI::App& app) {
  const CLI::App& used = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  const std::vector<std::string> extras = app.remaining(true);
  const std::string extra = extras.empty() ? "" : unescaped_argument(extras.front());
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

std::function<int()> parse_command_line(const std::vector<std::string>& arguments) {
  CLI::App app(
      "Salvo: a physics artillery sandbox that shows what pooling costs and saves.\n"
      "With no subcommand it opens a window to play in.",
      "salvo");
  app.allow_windows_style_options(false);  // A path may begin with a slash there too.
  app.option_defaults()->take_last();
  app.require_subcommand(0, 1);
  const std::string scene_help = "A scene file, or the name of a shipped scene";

  SessionOptions options;
  const CLI::Option* played = app.add_option(
      "FILE", options.input,
      "A scene to play or a shipped one's name, a replay to watch, a link, or a timing log");
  add_session_flags(app, options);

  CLI::App& run_app = *app.add_subcommand(
      "run", "Simulate with no window, as fast as it goes (600 ticks unless told)");
  run_app.add_option("SCENE", options.input, scene_help)->required();
  add_session_flags(run_app, options);

  bool watch = false;
  CLI::App& replay_app = *app.add_subcommand("replay", "Run a replay with no window and verify it");
  replay_app.add_option("FILE", options.input, "A file from --save-replay or F10, or a link")
      ->required();
  replay_app.add_flag("--watch", watch, "Show it in a window, with pause, speed and seek");
  add_session_flags(replay_app, options);

  CLI::App& duel_app = *app.add_subcommand(
      "duel", "Play a match between two tanks, with no window unless a human plays");
  add_duel_flags(duel_app, options);

  BenchOptions bench_options;
  CLI::App& bench_app = *app.add_subcommand(
      "bench", "Compare strategies, flight modes and pool sizes on identical input");
  add_bench_flags(bench_app, bench_options);

  ReportOptions report_options;
  CLI::App& report_app = *app.add_subcommand("report", "Summarise or compare recordings");
  add_report_flags(report_app, report_options);
  add_common_flags(app);

  std::vector<std::string> last_first(arguments.rbegin(), arguments.rend());
  for (std::string& word : last_first) word = escaped_argument(word);
  try {
    app.parse(last_first);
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
  for (const CLI::Option* option : app.get_options()) {
    if (option->count() > 0 && (bench_app.parsed() || report_app.parsed()))
      throw InputError(
          fmt::format("{} comes before the subcommand. Put it after.", option->get_name()));
  }
  if (run_app.parsed()) return [options] { return run(options); };
  if (replay_app.parsed()) return [options, watch] { return replay(options, watch); };
  if (duel_app.parsed()) {
    if (options.settings != SettingsOverrides{.seed = options.settings.seed})
      throw InputError("a duel's pool is part of its rules, so it takes no flag that changes it.");
    options.seats = options.seats.value_or(Seats{Seat::human, Seat::easy});
    return [options] { return duel(options); };
  }
  if (bench_app.parsed()) return [bench_options] { return bench(bench_options); };
  if (report_app.parsed()) return [report_options] { return report(report_options); };
  return [options] { return play(options); };
}

}  // namespace salvo
