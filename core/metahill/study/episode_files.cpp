#include "metahill/study/episode_files.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/study/json_forms.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/row_reader.hpp"
#include "metahill/support/text.hpp"

namespace metahill {
namespace {

namespace fs = std::filesystem;

/// The first record after `skipped` lines that has all the `needed` names is the header.
RowLayout find_header(LineReader& lines, std::size_t skipped, const Texts& needed) {
  constexpr int most_records_above = 50;
  struct {
    std::size_t line;
    Texts lacking;
  } nearest{skipped + 1, needed};
  for (const char separator : {',', ';', '\t', '|'}) {
    lines.restart(skipped);
    RecordReader records(lines, separator);
    for (int above = 0; above <= most_records_above && records.try_next(); ++above) {
      const Cells cells = records.cells();
      Texts lacking = needed;
      for (const std::string_view cell : cells) std::erase(lacking, folded(cell));
      if (lacking.empty()) return {separator, cells.size(), {cells.begin(), cells.end()}, lines.number()};
      if (lacking.size() < nearest.lacking.size()) nearest = {records.first_line(), lacking};
      if (std::ranges::count_if(cells, is_amount) >= 3) break;  // an episode, which must not pass for a title
    }
  }
  if (lines.number() == 0) lines.refuse("the file is empty");
  lines.refuse(
      fmt::format(
          "the header has no column '{}'; above the episodes, a row of UTF-8 text must name the columns {}",
          nearest.lacking.front(), fmt::join(needed, ", ")),
      nearest.line);
}

/// The rows under a header, whose cells go by their column's name.
class NamedRows {
 public:
  NamedRows(LineReader& lines, std::size_t skipped, const Texts& needed)
      : lines_(lines), rows_(lines, find_header(lines, skipped, needed)) {
    std::vector<std::size_t> of_numbers;
    for (const std::string& name : rows_.layout().header) {
      columns_.push_back(folded(name));
      if (std::ranges::count(Texts{"episode", "steps", "return", "r", "l", "t"}, columns_.back()) > 0)
        of_numbers.push_back(columns_.size() - 1);
    }
    for (const std::string& name : needed) std::ignore = has(name);  // refuses one that comes twice
    rows_.find_decimal_mark(
        of_numbers, notation_,
        "save the file with commas between values, a decimal point, and no mark between thousands");
  }

  [[nodiscard]] bool has(const std::string& column) const {
    const auto count = std::ranges::count(columns_, column);
    if (count > 1)
      lines_.refuse(fmt::format("the column '{}' comes twice; keep one", column),
                    rows_.layout().lines_above_rows);
    return count == 1;
  }

  bool next() {
    cells_ = rows_.next();
    if (!cells_.empty() && ++count_ > limits::imported_episodes)
      refuse(fmt::format("it is past the limit of {} episodes", limits::imported_episodes));
    return !cells_.empty();
  }

  [[nodiscard]] std::string text(std::string_view column) const {
    const std::string_view cell = cells_[std::ranges::find(columns_, column) - columns_.begin()];
    if (cell.empty())
      refuse(fmt::format("'{}' is empty; each row under the header must be a whole episode", column));
    return normalised(cell);
  }

  [[nodiscard]] double number(std::string_view column) const {
    const std::optional<Amount> amount = notation_.read(text(column));
    if (amount && amount->unit.empty() && std::abs(amount->value) <= std::numeric_limits<float>::max())
      return amount->value;
    refuse(fmt::format("'{}' is {}; give a finite number, such as -12{}5", column, excerpt(text(column)),
                       notation_.decimal));
  }

  [[nodiscard]] int count(std::string_view column, int least) const {
    const double value = number(column);
    if (value >= least && value <= limits::steps && value == std::floor(value))
      return static_cast<int>(value);
    refuse(fmt::format("'{}' is {}; give a whole number from {} to {}", column, excerpt(text(column)), least,
                       limits::steps));
  }

  [[nodiscard]] std::size_t line() const { return rows_.line(); }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { lines_.refuse(cause, line()); }

  LineReader& lines_;
  RowReader rows_;
  Notation notation_;
  Texts columns_;
  Cells cells_;
  std::size_t count_ = 0;
};

/// A run while it is read.
struct UnsortedRun {
  struct Row {
    double order;  ///< the episode's number, or the time of its end
    LoggedEpisode episode;
    std::size_t line;
  };

  void add(const Row& row, const fs::path& file) {
    rows.push_back(row);
    if (row.episode.steps <= run.longest) return;
    run.longest = row.episode.steps;
    run.place_of_longest = fmt::format("{}:{}", file.string(), row.line);
  }

  LoggedRun sorted() {
    std::ranges::stable_sort(rows, {}, &Row::order);
    for (const Row& row : rows) run.episodes.push_back(row.episode);
    return std::move(run);
  }

  std::vector<Row> rows;
  LoggedRun run;
};

/// A lost or doubled episode would shift the run's curve. One may be lost to a slip in its environment's
/// name.
void require_unbroken(const UnsortedRun& sorted, const std::string& run, const Texts& environments,
                      const LineReader& lines) {
  const auto& rows = sorted.rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double expected = i == 0 ? std::min(rows[0].order, 1.0) : rows[i - 1].order + 1;
    if (rows[i].order < expected) {
      lines.refuse(
          fmt::format("episode {} of {} is on line {} already; give one learner's runs, each episode once",
                      rows[i].order, run, rows[i - 1].line),
          rows[i].line);
    }
    if (rows[i].order > expected) {
      lines.refuse(
          fmt::format(
              "{} lacks episode {}; give a row for each episode{}", run, expected,
              environments.size() > 1 ? ", and check the environments' names: " + listed(environments) : ""),
          rows[i].line);
    }
  }
}

EpisodeLogs read_our_columns(const fs::path& file, LineReader& lines) {
  NamedRows rows(lines, 0, {"environment", "seed", "episode", "steps"});
  const bool has_return = rows.has("return");
  // Seeds that are numbers go in their order, and are the same seed however they are spelled.
  std::map<std::string, std::map<std::pair<double, std::string>, UnsortedRun>> read;
  while (rows.next()) {
    const std::string environment = rows.text("environment");
    const std::optional<double> seed = parse_number(rows.text("seed"));
    const double number = rows.count("episode", 0);
    const int steps = rows.count("steps", 1);
    const double total_reward = has_return ? rows.number("return") : std::numeric_limits<double>::quiet_NaN();
    const bool exact = seed && std::abs(*seed) < 1e15;
    read[environment][{seed.value_or(0), exact ? to_text(*seed) : rows.text("seed")}].add(
        {number, {steps, static_cast<float>(total_reward)}, rows.line()}, file);
  }
  if (read.empty()) lines.refuse("it holds no episode", 0);
  Texts environments;
  for (const auto& named : read) environments.push_back(named.first);
  EpisodeLogs logs;
  for (auto& [environment, runs] : read) {
    for (auto& [seed, run] : runs) {
      logs.runs[environment].push_back(run.sorted());
      require_unbroken(run, fmt::format("seed {} on {}", excerpt(seed.second), excerpt(environment)),
                       environments, lines);
    }
  }
  return logs;
}

/// The first line is # and JSON; then come the columns r (the return), l (the steps) and t (seconds since
/// t_start).
void read_monitor(const fs::path& file, UnsortedRun& run, EpisodeLogs& logs) {
  LineReader lines(file);
  const std::string_view first = lines.next().value_or("");
  const Json head = Json::parse(first.substr(first.starts_with('#') ? 1 : first.size()), nullptr, false);
  if (!head.contains("t_start") || !head["t_start"].is_number())
    lines.refuse(R"(a monitor file starts with #{"t_start": ...})", 1);
  const std::string id = head.contains("env_id") && head["env_id"].is_string() ? head["env_id"] : "";
  if (logs.monitored.empty()) logs.monitored = id;
  if (id != logs.monitored && !id.empty())
    lines.refuse(
        fmt::format("it is from {}, but others beside it are from {}", excerpt(id), excerpt(logs.monitored)),
        1);
  for (NamedRows rows(lines, 1, {"r", "l", "t"}); rows.next();) {
    const auto total_reward = static_cast<float>(rows.number("r"));
    const int steps = rows.count("l", 1);
    run.add({head["t_start"].get<double>() + rows.number("t"), {steps, total_reward}, rows.line()}, file);
  }
}

void add_monitored_run(const fs::path& path, const std::vector<fs::path>& files, EpisodeLogs& logs) {
  UnsortedRun run;
  for (const fs::path& file : files) read_monitor(file, run, logs);
  if (run.rows.empty()) throw InputError(path.string() + ": it holds no episode");
  logs.runs[""].push_back(run.sorted());
  logs.most_files_in_a_run = std::max(logs.most_files_in_a_run, files.size());
}

template <class Wanted>
std::vector<fs::path> entries_of(const fs::path& folder, Wanted wanted) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (wanted(entry.path())) paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::vector<fs::path> monitor_files_in(const fs::path& folder) {
  return entries_of(folder, [](const fs::path& path) { return path.string().ends_with("monitor.csv"); });
}

}  // namespace

EpisodeLogs read_episode_logs(const fs::path& path) try {
  EpisodeLogs logs;
  if (!is_directory(path)) {
    LineReader lines(path);
    if (!lines.next().value_or("").starts_with("#{")) return read_our_columns(path, lines);
    add_monitored_run(path, {path}, logs);
    return logs;
  }
  const auto is_run = [](const fs::path& folder) {
    return is_directory(folder) && !monitor_files_in(folder).empty();
  };
  for (const fs::path& folder : is_run(path) ? std::vector{path} : entries_of(path, is_run))
    add_monitored_run(folder, monitor_files_in(folder), logs);
  if (logs.runs.empty())
    throw InputError(path.string() + ": neither it nor a folder in it holds a *monitor.csv");
  return logs;
} catch (const fs::filesystem_error& error) {
  throw InputError(fmt::format("{}: cannot be read: {}", error.path1().string(), error.code().message()));
}

}  // namespace metahill
