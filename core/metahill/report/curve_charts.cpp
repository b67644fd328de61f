#include <cmath>

#include <fmt/format.h>

#include "metahill/report/charts.hpp"
#include "metahill/stats/curves.hpp"

namespace metahill {
namespace {

/// The best, then an even sample of the rest: more lines than these could not be told apart.
std::vector<int> sample_of(std::span<const int> cells) {
  constexpr std::size_t most_lines = 200;
  const std::size_t stride = 1 + (cells.size() - 1) / most_lines;
  std::vector<int> kept;
  for (std::size_t place = 0; place < cells.size(); place += place < Cast::colours ? 1 : stride)
    kept.push_back(cells[place]);
  return kept;
}

void note_sample(Json& chart, std::size_t kept, std::size_t all) {
  if (kept < all)
    chart["notes"].push_back(
        fmt::format("{} of {} learners are drawn: the best, and an even sample of the rest.", kept, all));
}

std::string span_of(std::int64_t least, std::int64_t most) {
  return least == most ? fmt::to_string(fmt::group_digits(most))
                       : fmt::format("{} to {}", fmt::group_digits(least), fmt::group_digits(most));
}

/// How long runs went on, in their budget's unit.
struct Lengths {
  int runs = 0, early = 0;  ///< `early` ended before their budget did
  std::int64_t least_early = std::numeric_limits<std::int64_t>::max(), most_early = 0;

  /// Takes in the job's runs, and returns the length of the longest.
  std::int64_t add(const Results& results, const Job& job) {
    std::int64_t longest = 0;
    for_each_ok_run(results, job, job.steps > 0 ? Detail::metrics : Detail::episodes, [&](const Run& run) {
      const std::int64_t length = job.steps > 0 ? run.total_steps : std::ssize(run.episodes);
      longest = std::max(longest, length);
      ++runs;
      if (length >= budget_of(job)) return;
      ++early;
      least_early = std::min(least_early, length);
      most_early = std::max(most_early, length);
    });
    return longest;
  }
};

/// Gathers the learners' curves of one series or metric.
class CurveSheet {
 public:
  CurveSheet(const Cast& cast, int cell, const Curve& curve) : cast_(cast), in_steps_(curve.in_steps) {
    const Job& job = cast.plan.cells[cell].job;
    unit_ = in_steps_ ? "step" : job.episode_noun;
    const bool main = !curve.evaluation && curve.name == job.curve;
    const std::string title = curve.evaluation ? "Evaluation: " + curve.name
                              : main           ? "Learning curve"
                                               : "During training: " + curve.name;
    const std::string what = fmt::format("{} {}", curve.evaluation ? "evaluation" : "curve", curve.name);
    made_ = {curve.evaluation, curve.name, true,
             block::chart("lines", title, cast.file_name(cell, what), "", curve.name)};
    if (const Metric* metric = job.metric(curve.name); curve.evaluation && metric != nullptr)
      made_.chart["notes"].push_back(fmt::format("{}: {}.", metric->name, metric->meaning));
    // A log scale would squeeze the top, which is where such learners differ.
    if (curve.name == job.curve && job.metric(job.headline)->better == Better::higher)
      made_.chart["y"]["log"] = false;
  }

  [[nodiscard]] bool takes(const Curve& curve) const {
    return curve.evaluation == made_.evaluation && curve.name == made_.name && curve.in_steps == in_steps_;
  }

  /// The line ends where the longest run did.
  void add(int cell, const Curve& curve, std::int64_t longest) {
    std::size_t count = 1;
    while (count < curve.bins.size() && curve.bins[count - 1].last < longest) ++count;
    Json series = cast_.identity(cell);
    series["style"] = "curve";
    for (std::size_t i = 0; i < count; ++i) {
      const auto [first, last] = curve.bins[i];
      block::add_point(series, static_cast<double>(first + last) / 2, curve.points[i]);
      series["places"].push_back(place_of(curve.bins[i]));
      widest_ = std::max(widest_, last - first + 1);
      partial_ = partial_ || curve.points[i].count < curve.runs;
      if (std::isfinite(curve.points[i].value)) values_.push_back(curve.points[i].value);
    }
    if (std::ssize(made_.chart["series"]) < Cast::colours) {
      for (const std::vector<double>& run : curve.single_runs)
        series["runs"].push_back(block::drawn(std::span(run).first(count)));
    }
    single_runs_ = std::max(single_runs_, curve.single_runs.size());
    fewest_runs_ = runs_ == 0 ? curve.runs : std::min(fewest_runs_, curve.runs);
    runs_ = std::max(runs_, curve.runs);
    made_.chart["series"].push_back(std::move(series));
  }

  CurveChart finished(const Lengths& lengths) {
    Json& chart = made_.chart;
    const std::string axis = made_.evaluation ? unit_ + "s trained" : in_steps_ ? "training step" : unit_;
    chart["x"]["title"] =
        widest_ > 1 ? fmt::format("{} (in bins of up to {})", axis, fmt::group_digits(widest_)) : axis;
    Json& notes = chart["notes"];
    notes.push_back(runs_ == 1 ? "One run." : fmt::format("Means of {} runs.", span_of(fewest_runs_, runs_)));
    if (made_.evaluation) notes.push_back("Each point tests a copy of the learner, which is then discarded.");
    if (widest_ > 1) notes.push_back(fmt::format("A point is the mean over a bin of {}s.", unit_));
    if (partial_) notes.push_back("Some points rest on fewer runs, as not every run has a value there.");
    if (lengths.early > 0) {
      const std::string when = span_of(lengths.least_early, lengths.most_early);
      notes.push_back(fmt::format(
          "{} of {} runs stopped early, after {} {}s; each keeps its last value until the line ends.",
          lengths.early, lengths.runs, when, unit_));
    }
    if (runs_ > 1 && single_runs_ > 0) {
      chart["runsNote"] =
          fmt::format("Thin lines are {} of {} runs{}.",
                      std::cmp_less(single_runs_, runs_) ? fmt::format("the first {}", single_runs_) : "each",
                      runs_, std::ssize(chart["series"]) > Cast::colours ? ", for the study's best 10" : "");
    }
    made_.constant = values_.size() > 1 && std::ranges::count(values_, values_[0]) == std::ssize(values_);
    return std::move(made_);
  }

 private:
  [[nodiscard]] std::string place_of(Bin bin) const {
    const auto first = fmt::group_digits(bin.first);
    if (made_.evaluation) return fmt::format("after {} {}s", first, unit_);
    if (bin.first == bin.last) return fmt::format("{} {}", unit_, first);
    return fmt::format("{}s {} to {}", unit_, first, fmt::group_digits(bin.last));
  }

  const Cast& cast_;
  bool in_steps_;
  std::string unit_;
  CurveChart made_;
  std::vector<double> values_;
  std::int64_t widest_ = 1;
  std::size_t single_runs_ = 0;
  int fewest_runs_ = 0, runs_ = 0;
  bool partial_ = false;
};

}  // namespace

std::vector<CurveChart> curve_charts(const Cast& cast, std::span<const int> cells) {
  const std::vector<int> kept = sample_of(cells);
  std::vector<CurveSheet> sheets;
  Lengths lengths;
  for (const int cell : kept) {
    const Job& job = cast.plan.cells[cell].job;
    const std::int64_t longest = lengths.add(cast.analysis.results, job);
    for (const Curve& curve : curves_of(cast.analysis.results, job, points_for(cast.plan))) {
      const auto sheet =
          std::ranges::find_if(sheets, [&](const CurveSheet& one) { return one.takes(curve); });
      (sheet == sheets.end() ? sheets.emplace_back(cast, cell, curve) : *sheet).add(cell, curve, longest);
    }
  }
  std::vector<CurveChart> charts;
  charts.reserve(sheets.size());
  for (CurveSheet& sheet : sheets)
    note_sample(charts.emplace_back(sheet.finished(lengths)).chart, kept.size(), cells.size());
  return charts;
}

Json survival_chart(const Cast& cast, std::span<const int> cells) {
  const std::string noun = cast.plan.cells[cells[0]].job.episode_noun;
  Json chart = block::chart("lines", fmt::format("How long {}s last", noun),
                            cast.file_name(cells[0], "survival"), "steps", "share still going on");
  chart["x"]["log"] = true;
  chart["y"]["log"] = false;
  chart["notes"].push_back(
      fmt::format("Kaplan-Meier estimates over all {}s of all runs, at steps about 12% apart. A time-out "
                  "counts as not yet ended.",
                  noun));
  const std::vector<int> kept = sample_of(cells);
  note_sample(chart, kept.size(), cells.size());
  for (const int cell : kept) {
    Json series = cast.identity(cell);
    series["style"] = "steps";
    for (const Survival::Step& step : survival_of(cast.analysis.results, cast.plan.cells[cell].job)) {
      if (step.time > 1 && !series.contains("x")) block::add_point(series, 1, {1});
      block::add_point(series, step.time, {step.share});
    }
    series.erase("low");
    series.erase("high");
    if (series.contains("x")) chart["series"].push_back(std::move(series));
  }
  return chart.contains("series") ? chart : Json();
}

}  // namespace metahill
