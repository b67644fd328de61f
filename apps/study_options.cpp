#include "apps/study_options.hpp"

#include <csignal>

#include <fmt/format.h>
#include <spdlog/spdlog.h>
#include <unistd.h>

#include "metahill/prose/summary_text.hpp"
#include "metahill/report/report.hpp"
#include "metahill/results/store.hpp"
#include "metahill/results/versions.hpp"
#include "metahill/stats/verdicts.hpp"
#include "metahill/study/load.hpp"

namespace metahill::cli {
namespace {

volatile std::sig_atomic_t stop_signal = 0;

void hear_signals(void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESETHAND | SA_RESTART;  // a second one ends the process at once
  for (const int number : {SIGINT, SIGTERM}) sigaction(number, &action, nullptr);
}

/// The first steps say little of the rest.
std::string time_left(const Progress& progress, double seconds) {
  if (seconds < 1 || progress.share < 1e-3) return "";
  const auto left = static_cast<long>(std::ceil(seconds * (1 - progress.share) / progress.share));
  return fmt::format("  {}:{:02} left", left / 60, left % 60);
}

std::string state_of(const Progress& progress, double seconds) {
  return fmt::format("{:3.0f}%  {} runs{}", 100 * progress.share, progress.computed,
                     time_left(progress, seconds));
}

/// A bar on a terminal; in a log, a line at growing intervals.
class ProgressView {
 public:
  void show(const Progress& progress) {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (seconds < due_) return;
    due_ = seconds + (terminal_ ? 0.1 : std::min(seconds, 300.0));
    if (!terminal_) return spdlog::info("{}", state_of(progress, seconds));
    fmt::print(stderr, "\r{}\033[K", progress_bar(progress, seconds));
  }
  void clear() const {
    if (terminal_) fmt::print(stderr, "\r\033[K");
  }

 private:
  bool terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double due_ = terminal_ ? 0.1 : 5;
};

}  // namespace

std::string progress_bar(const Progress& progress, double seconds) {
  constexpr int width = 30;
  const auto filled = static_cast<int>(progress.share * width);
  return fmt::format("[{:#<{}}{:.<{}}] {}", "", filled, "", width - filled, state_of(progress, seconds));
}

void StudyOptions::declare(Arguments& arguments) {
  arguments.required("study", file, "A YAML file");
  arguments.optional("--out", out, "The results folder; by default results/NAME");
  arguments.repeated("--set", overrides, "KEY=VALUE, such as seeds=10 or alvis.gain=0.5");
  declare_plugins(arguments, plugins);
}

Plan StudyOptions::read(const std::optional<std::string>& text) const {
  const std::vector<Plugin> loaded = load_plugins(plugins);
  Plan plan = text ? parse_study(*text, file, overrides) : load_study(file, overrides);
  plan.plugins.insert(plan.plugins.begin(), loaded.begin(), loaded.end());
  return plan;
}

Plan StudyOptions::load(const std::optional<std::string>& text) const {
  Plan plan = read(text);
  for (const std::string& warning : plan.warnings) spdlog::warn("{}", warning);
  return plan;
}

std::filesystem::path StudyOptions::folder(const Plan& plan) const {
  return out.empty() ? default_folder(plan) : std::filesystem::path(out);
}

Progress run_in_view(const Plan& plan, const std::filesystem::path& folder, RunOptions options) {
  for (const std::string& change : changes_in(folder, plan)) spdlog::info("{}", change);
  ProgressView view;
  options.go_on = [&](const Progress& progress) {
    view.show(progress);
    return stop_signal == 0;
  };
  hear_signals([](int number) { stop_signal = number; });
  const Progress progress = run_study(plan, folder, options);
  hear_signals(SIG_DFL);
  view.clear();
  if (stop_signal == 0) return progress;
  spdlog::warn("interrupted with {} more runs stored; the same command does the rest", progress.computed);
  std::exit(128 + stop_signal);
}

Texts failures_of(const Analysis& analysis) {
  Texts all;
  for (std::size_t cell = 0; cell < analysis.cells.size(); ++cell) {
    const Cell& own = analysis.plan.cells[cell];
    const std::string name = analysis.plan.name_of(own);
    if (own.has_no_winner())
      all.push_back(fmt::format("{}: no setting won its tuning; {}", name, own.tuning->fault));
    for (const std::string& failure : analysis.cells[cell].failures)
      all.push_back(fmt::format("{}: {}", name, failure));
  }
  return all;
}

void show_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache) {
  const WrittenReport report = write_report(analysis, cache);
  if (!report.replay_fault.empty())
    spdlog::warn("some runs could not be played again, so their pictures are missing: {}",
                 report.replay_fault);
  fmt::print("Report: {}\n", report.path.string());
}

int conclude(const std::filesystem::path& folder, bool report, const std::shared_ptr<Cache>& cache) {
  const Results results(folder);
  const Analysis analysis(results);
  for (const std::string& failure : failures_of(analysis)) spdlog::error("{}", failure);
  if (results.shard().count > 1) {
    fmt::print(
        "Shard {} of {} is in {}; {}.\n", results.shard().index, results.shard().count, folder.string(),
        results.missing_runs() > 0 ? "`metahill merge` joins them"
                                   : "so are all other runs, which the same command without --shard reports");
    return analysis.any_failure() ? exit_failed : exit_done;
  }
  const std::vector<Verdict> verdicts = judge(analysis);
  fmt::print("{}", summary_text(analysis));
  if (!verdicts.empty()) fmt::print("Claims\n{}\n", verdicts_text(verdicts));
  fmt::print("Results: {}\n", folder.string());
  if (report) show_report(analysis, cache);
  return analysis.any_failure() || std::ranges::any_of(verdicts, &Verdict::fails) ? exit_failed : exit_done;
}

}  // namespace metahill::cli
