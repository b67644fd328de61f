#include "metahill/report/charts.hpp"

#include <map>
#include <numeric>

#include <fmt/format.h>

#include "metahill/report/svg.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_strips = 60, most_dots = 200, most_classes = 50;

Json strip_of(const Cast& cast, int cell, const std::string& metric) {
  const Sample& sample = cast.analysis.sample(cell, metric);
  const Estimate& mean = cast.analysis.mean(cell, metric);
  Json strip = cast.identity(cell);
  strip.update({{"text", figure_of(mean, cast.analysis.cells[cell].runs)},
                {"mean", block::drawn(mean.value)},
                {"low", block::drawn(mean.low)},
                {"high", block::drawn(mean.high)}});
  const auto [least, most] = std::ranges::minmax_element(sample.values);
  for (std::size_t i = 0; i < sample.values.size(); ++i) {
    if (i >= most_dots && &sample.values[i] != &*least && &sample.values[i] != &*most) continue;
    strip["seeds"].push_back(sample.seeds[i]);
    strip["values"].push_back(block::drawn(sample.values[i]));
  }
  return strip;
}

/// How often each class was taken for each other. An answer that names no class has the index after the last.
struct Confusion {
  Confusion(const Results& results, const Job& job)
      : totals(job.classes.size()), mistakes(job.classes.size() + 1) {
    const auto classes = static_cast<int>(job.classes.size());
    for_each_ok_run(results, job, Detail::episodes, [&](const Run& run) {
      runs += run.predictions.empty() ? 0 : 1;
      for (const Prediction& one : run.predictions) {
        if (one.correct < 0 || one.correct >= classes) continue;
        const int answer = one.predicted >= 0 && one.predicted < classes ? one.predicted : classes;
        ++counts[{one.correct, answer}];
        ++totals[one.correct];
        mistakes[one.correct] += answer == one.correct ? 0 : 1;
        mistakes[classes] += answer == classes ? 1 : 0;
      }
    });
  }

  /// In their own order: all, or those that were most often mistaken.
  [[nodiscard]] std::vector<int> classes_shown() const {
    std::vector<int> shown(totals.size());
    std::iota(shown.begin(), shown.end(), 0);
    std::ranges::stable_sort(shown, std::greater(), [&](int one) { return mistakes[one]; });
    shown.resize(std::min(shown.size(), most_classes));
    std::ranges::sort(shown);
    return shown;
  }

  std::map<std::pair<int, int>, std::int64_t> counts;
  std::vector<std::int64_t> totals, mistakes;
  int runs = 0;
};

}  // namespace

Json distribution_chart(const Cast& cast, std::span<const int> cells, const std::string& metric) {
  Json chart = block::chart("strips", "Each run", cast.file_name(cells[0], "runs " + metric), metric, "");
  chart["notes"].push_back(
      fmt::format("{}: {}.", metric, cast.plan.cells[cells[0]].job.metric(metric)->meaning));
  std::size_t runs = 0;
  for (const int cell : cells.first(std::min(cells.size(), most_strips))) {
    runs = std::max(runs, cast.analysis.sample(cell, metric).values.size());
    chart["strips"].push_back(strip_of(cast, cell, metric));
  }
  if (cells.size() > most_strips)
    chart["notes"].push_back(
        fmt::format("It holds only the best {} of {} learners.", most_strips, cells.size()));
  if (runs > most_dots) {
    chart["x"]["title"] =
        fmt::format("{} (dots for {} of {} runs)", metric, most_dots, fmt::group_digits(runs));
    chart["notes"].push_back(
        fmt::format("The dots are the first {} runs and the two extremes; the mean is of all.", most_dots));
  }
  return chart;
}

Json pairs_chart(const Cast& cast, std::span<const int> cells, std::span<const Comparison> comparisons) {
  std::map<int, std::size_t> places;
  Json tiles;
  for (const int cell : cells) places.emplace(cell, places.size());
  for (const Comparison& one_way : comparisons) {
    if (!places.contains(one_way.a) || !places.contains(one_way.b)) continue;
    for (const Comparison& one : {one_way, one_way.reversed()}) {
      const Texts details{
          fmt::format("{} against {}", cast.label(one.a), cast.label(one.b)),
          fmt::format("its run is the better in {:.0f}% of all pairs of runs", 100 * one.improvement),
          "difference " + rounded(one),
          fmt::format("adjusted p {:.2g}: {}significant", one.p_adjusted, one.established() ? "" : "not ")};
      tiles.push_back({{"x", places[one.b]},
                       {"y", places[one.a]},
                       {"value", block::drawn(one.improvement)},
                       {"text", fmt::format("{:.0f}", 100 * one.improvement)},
                       {"details", details},
                       {"muted", !one.established()}});
    }
  }
  if (tiles.empty()) return {};
  Json chart = block::chart("heat", "Who beats whom", cast.file_name(cells[0], "pairs"), "", "");
  chart["colour"] = {{"title", "chance that the row beats the column"}, {"scale", "chance"}};
  chart["facets"].push_back({{"title", ""}, {"tiles", tiles}});
  chart["notes"].push_back(
      "In percent, for a run of each, picked at random. Columns go by the numbers of the rows.");
  for (const int cell : cells) chart["learners"].push_back(cast.identity(cell));
  return chart;
}

Json confusion_chart(const Cast& cast, int cell) {
  const Job& job = cast.plan.cells[cell].job;
  if (job.classes.empty()) return {};
  const Confusion confusion(cast.analysis.results, job);
  if (confusion.counts.empty()) return {};
  Texts names = job.classes;
  names.emplace_back("(no class)");
  const std::vector<int> rows = confusion.classes_shown();
  std::vector<int> columns = rows;
  if (confusion.mistakes.back() > 0) columns.push_back(static_cast<int>(job.classes.size()));

  Json chart =
      block::chart("heat", "Confusion matrix of " + cast.label(cell),
                   cast.file_name(cell, cast.label(cell) + " confusion"), "predicted class", "true class");
  chart["colour"] = {{"title", "share of the true class"}, {"scale", "share"}};
  for (const int row : rows) chart["y"]["names"].push_back(names[row]);
  for (const int column : columns) chart["x"]["names"].push_back(names[column]);
  Json tiles = Json::array();
  for (const auto& [pair, count] : confusion.counts) {
    const auto row = std::ranges::find(rows, pair.first);
    const auto column = std::ranges::find(columns, pair.second);
    if (row == rows.end() || column == columns.end()) continue;
    const double share = static_cast<double>(count) / static_cast<double>(confusion.totals[*row]);
    const Texts details{fmt::format("{}, predicted as {}", names[*row], names[*column]),
                        fmt::format("{} of {} ({}%)", count, confusion.totals[*row], rounded(100 * share))};
    tiles.push_back({{"x", column - columns.begin()},
                     {"y", row - rows.begin()},
                     {"value", block::drawn(share)},
                     {"text", fmt::to_string(count)},
                     {"details", details}});
  }
  chart["facets"].push_back({{"title", ""}, {"tiles", tiles}});
  chart["notes"].push_back(fmt::format("The predictions of all {} runs, added up.", confusion.runs));
  if (rows.size() < job.classes.size()) {
    chart["y"]["title"] = fmt::format("true class ({} of {})", rows.size(), job.classes.size());
    chart["notes"].push_back(
        fmt::format("Of {} classes, these {} were most often mistaken.", job.classes.size(), rows.size()));
  }
  return chart;
}

Json plot_chart(const Panel& panel, const std::string& name) {
  const auto kind_of = [](Shape::Kind kind) {
    return std::array{"line", "line", "circle", "square", "text"}.at(static_cast<std::size_t>(kind));
  };
  Json chart = block::chart("plot", panel.title, name, panel.x_label, panel.y_label);
  chart.update({{"domain", {{panel.low.x, panel.high.x}, {panel.low.y, panel.high.y}}},
                {"shapes", Json::array()},
                {"key", Json::array()}});
  if (!panel.caption.empty()) chart["notes"].push_back(panel.caption);
  for (const Shape& shape : panel.shapes) {
    if (!std::isfinite(shape.from.x + shape.from.y + shape.to.x + shape.to.y)) continue;
    chart["shapes"].push_back(
        {{"kind", kind_of(shape.kind)},
         {"at", block::drawn(std::array<double, 4>{shape.from.x, shape.from.y, shape.to.x, shape.to.y})},
         {"colour", colour_of(shape.style.ink)},
         {"opacity", block::drawn(shape.style.opacity)},
         {"text", shape.text}});
  }
  for (const KeyEntry& one : panel.key)
    chart["key"].push_back(
        {{"kind", kind_of(one.kind)}, {"colour", colour_of(one.style.ink)}, {"text", one.meaning}});
  return chart;
}

}  // namespace metahill
