#include "metahill/report/charts.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/report/svg.hpp"
#include "metahill/stats/curves.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill {
namespace {

std::vector<int> coloured(std::vector<int> cells) {
  cells.resize(std::min(cells.size(), Charts::most_coloured));
  return cells;
}

void put_estimate(Json& row, const Estimate& estimate) {
  row["y"] = drawn_number(estimate.value);
  row["low"] = drawn_number(estimate.low);
  row["high"] = drawn_number(estimate.high);
}

Json number_or_label(const Setting& setting) {
  return std::holds_alternative<double>(setting.value) ? plain_json(setting.value) : Json(setting.label);
}

void put_curve(Json& chart, const Curve& curve, const std::string& label, bool in_colour) {
  for (std::size_t i = 0; i < curve.bins.size(); ++i) {
    const double x = (curve.bins[i].first + curve.bins[i].last) / 2.0;
    Json row{{"series", label}, {"x", x}, {"y", drawn_number(curve.points[i].value)}};
    if (in_colour) put_estimate(row, curve.points[i]);
    chart[in_colour ? "rows" : "others"].push_back(std::move(row));
  }
  for (std::size_t run = 0; in_colour && run < curve.single_runs.size(); ++run) {
    Json x = Json::array();
    Json y = Json::array();
    for (std::size_t i = 0; i < curve.bins.size(); ++i) {
      x.push_back((curve.bins[i].first + curve.bins[i].last) / 2.0);
      y.push_back(drawn_number(curve.single_runs[run][i]));
    }
    chart["runs"].push_back({{"series", label}, {"run", run}, {"x", x}, {"y", y}});
  }
}

}  // namespace

Json drawn_number(double value) {
  const std::optional<double> shortened = parse_number(fmt::format("{:.5g}", value));
  return shortened ? Json(*shortened) : Json();
}

Charts::Charts(const Analysis& analysis)
    : analysis_(analysis), plan_(analysis.plan), colours_(plan_.learners.size(), -1) {
  std::map<std::string, int> uses;
  for (const Entry& entry : plan_.learners) ++uses[entry.title];
  const bool distinct = uses.size() == plan_.learners.size();
  for (const Entry& entry : plan_.learners) labels_.push_back(distinct ? entry.title : entry.name);
  int next = 0;
  if (colours_.size() <= most_coloured) std::ranges::generate(colours_, [&] { return next++; });
  for (std::size_t e = 0; e < plan_.environments.size(); ++e) {
    const Job* job = plan_.any_job_on(e);
    for (const int cell : coloured(analysis.ranking(e, job != nullptr ? job->headline : ""))) {
      int& own = colours_[plan_.cells[cell].learner];
      if (own < 0) own = next++;
    }
  }
}

std::string Charts::colour(int cell) const {
  const int index = colours_[plan_.cells[cell].learner];
  return colour_of(index < 0 ? ink::faint : ink::category(index));
}

Json Charts::begun(const char* kind, const std::string& caption, const std::vector<int>& cells) const {
  Json chart{{"kind", kind},
             {"caption", caption},
             {"series", Json::array()},
             {"colours", Json::array()},
             {"rows", Json::array()}};
  for (const int cell : coloured(cells)) {
    chart["series"].push_back(label(cell));
    chart["colours"].push_back(colour(cell));
  }
  return chart;
}

std::vector<Json> Charts::curves(const std::vector<int>& cells) const {
  constexpr std::size_t most_grey = 200;
  std::vector<Json> charts;
  const std::size_t stride = 1 + cells.size() / (most_grey + 1);
  for (std::size_t place = 0; place < cells.size(); place += place < most_coloured ? 1 : stride) {
    const Job& job = plan_.cells[cells[place]].job;
    for (const Curve& curve : curves_of(analysis_.results, job, points_for(plan_))) {
      const std::string y = curve.evaluation ? curve.name + " of a copy" : curve.name;
      auto chart =
          std::ranges::find(charts, y, [](const Json& other) { return other.at("y").get<std::string>(); });
      if (chart == charts.end()) {
        const char* caption =
            curve.evaluation ? "Evaluation: {}, with 95% bands" : "Learning curve: mean {}, with 95% bands";
        chart = charts.insert(chart, begun("curve", fmt::format(fmt::runtime(caption), y), cells));
        (*chart)["x"] = curve.evaluation ? job.episode_noun + "s trained" : job.episode_noun;
        (*chart)["y"] = y;
      }
      put_curve(*chart, curve, label(cells[place]), place < most_coloured);
    }
  }
  const auto flat = [](const Json& chart) {
    return std::ranges::all_of(chart["rows"],
                               [&](const Json& row) { return row["y"] == chart["rows"][0]["y"]; });
  };
  if (!charts.empty()) charts.erase(std::remove_if(charts.begin() + 1, charts.end(), flat), charts.end());
  return charts;
}

Json Charts::distribution(const std::vector<int>& cells) const {
  constexpr std::size_t most_dots = 200;
  Json chart = begun("distribution", "Each run, and the mean with its 95% interval", cells);
  for (const int cell : coloured(cells)) {
    const std::string& metric = plan_.cells[cell].job.headline;
    const Sample& sample = analysis_.sample(cell, metric);
    chart["y"] = metric;
    put_estimate(chart["rows"].emplace_back(Json{{"series", label(cell)}}), analysis_.mean(cell, metric));
    const auto [least, most] = std::ranges::minmax(sample.values);
    for (std::size_t i = 0; i < sample.values.size(); ++i) {
      if (i >= most_dots && (least == most || (sample.values[i] != least && sample.values[i] != most) ||
                             chart["runs"].size() > 20 * most_dots))
        continue;
      chart["runs"].push_back(
          {{"series", label(cell)}, {"run", sample.seeds[i]}, {"y", drawn_number(sample.values[i])}});
    }
    if (sample.values.size() > most_dots)
      chart["caption"] = "The first 200 runs and the extremes, and the mean of all with its 95% interval";
  }
  return chart;
}

Json Charts::survival(const std::vector<int>& cells) const {
  Json chart =
      begun("survival", "Episodes still unfinished after so many steps; time-outs are censored", cells);
  for (const int cell : coloured(cells)) {
    for (const Survival::Step& step : survival_of(analysis_.results, plan_.cells[cell].job)) {
      chart["rows"].push_back({{"series", label(cell)}, {"x", step.time}, {"y", drawn_number(step.share)}});
    }
  }
  return chart;
}

Json Charts::matrix(const Ranking& ranking) const {
  const std::vector<int> cells = coloured(ranking.ranked);
  Json chart = begun(
      "matrix", "The chance that a run of the row beats a run of the column; grey is not established", cells);
  const auto put = [&](int a, int b, double chance, const Estimate& difference,
                       const Comparison& comparison) {
    chart["rows"].push_back({{"series", label(a)},
                             {"against", label(b)},
                             {"y", drawn_number(chance)},
                             {"established", comparison.established()},
                             {"difference", rounded(difference)},
                             {"adjusted p", fmt::format("{:.2g}", comparison.p_adjusted)}});
  };
  for (const Comparison& one : ranking.comparisons) {
    if (std::ranges::count(cells, one.a) + std::ranges::count(cells, one.b) < 2) continue;
    put(one.a, one.b, one.improvement, one.difference, one);
    put(one.b, one.a, 1 - one.improvement, {-one.difference.value, -one.difference.high, -one.difference.low},
        one);
  }
  return chart;
}

/// Two axes make a heat map, if they are all that varies. Otherwise the first is x, and the rest name the
/// lines.
Json Charts::sweep(const std::string& caption, const std::string& metric,
                   const std::vector<SweepPoint>& points) const {
  const std::vector<Setting>& axes = points.front().settings;
  const bool one_series =
      std::ranges::all_of(points, [&](const SweepPoint& point) { return point.series == points[0].series; });
  const bool heat = axes.size() == 2 && one_series;
  Json chart = begun(heat ? "heat" : "sweep", caption, {});
  chart["x"] = axes[0].parameter;
  chart["y"] = metric;
  if (heat) chart["against"] = axes[1].parameter;
  Texts known;
  for (const SweepPoint& point : points) {
    const std::string rest = heat ? "" : label_of({point.settings.begin() + 1, point.settings.end()});
    const std::string series = rest.empty() ? point.series : one_series ? rest : point.series + " " + rest;
    if (std::ranges::count(known, series) == 0) {
      if (known.size() == most_coloured) continue;
      const bool own_colour = rest.empty() && !one_series;
      chart["colours"].push_back(own_colour || known.empty()
                                     ? colour(point.cell)
                                     : colour_of(ink::category(static_cast<int>(known.size()))));
      known.push_back(series);
    }
    Json& row =
        chart["rows"].emplace_back(Json{{"series", series}, {"x", number_or_label(point.settings[0])}});
    if (heat) row["against"] = number_or_label(point.settings[1]);
    put_estimate(row, point.estimate);
  }
  chart["series"] = known;
  if (one_series && plan_.learners[plan_.cells[points[0].cell].learner].swept.size() + known.size() > 1) {
    for (std::size_t i = 0; i < known.size(); ++i)
      chart["colours"][i] = colour_of(known.size() == 1 ? ink::plain : ink::category(static_cast<int>(i)));
  }
  return chart;
}

std::vector<Json> Charts::learner_sweeps(std::size_t environment) const {
  std::map<std::string, std::vector<SweepPoint>> families;
  for (const Cell& cell : plan_.cells_on(environment)) {
    const Entry& entry = plan_.learners[cell.learner];
    const auto index = static_cast<int>(&cell - plan_.cells.data());
    if (cell.applicable && !entry.swept.empty())
      families[entry.family].push_back(
          {index, entry.family, entry.swept, analysis_.mean(index, cell.job.headline)});
  }
  std::vector<Json> charts;
  charts.reserve(families.size());
  for (const auto& [family, points] : families)
    charts.push_back(sweep("Sweep of " + family, plan_.cells[points[0].cell].job.headline, points));
  return charts;
}

std::vector<Json> Charts::environment_sweeps() const {
  std::map<std::string, std::vector<SweepPoint>> families;
  for (int index = 0; index < std::ssize(plan_.cells); ++index) {
    const Cell& cell = plan_.cells[index];
    const Entry& entry = plan_.environments[cell.environment];
    if (cell.applicable && !entry.swept.empty())
      families[entry.family].push_back(
          {index, label(index), entry.swept, analysis_.mean(index, cell.job.headline)});
  }
  std::vector<Json> charts;
  charts.reserve(families.size());
  for (const auto& [family, points] : families)
    charts.push_back(sweep("Sweep of " + family, plan_.cells[points[0].cell].job.headline, points));
  return charts;
}

Json Charts::sensitivity(int cell) const {
  const Tuning& tuning = *plan_.cells[cell].tuning;
  std::vector<SweepPoint> points;
  int broken = 0;
  for (const Candidate& candidate : tuning.candidates) {
    const JobSummary trial(analysis_.results, candidate.trial, candidate.seeds);
    broken += trial.failed > 0 ? 1 : 0;
    points.push_back({cell, label(cell), candidate.values,
                      trial.failed > 0 ? Estimate{} : trial.means[candidate.trial.index_of(tuning.metric)]});
  }
  return sweep(
      fmt::format("Tuning {}, on a budget of {} settings x {} seeds{}", label(cell), points.size(),
                  tuning.seeds,
                  broken > 0 ? fmt::format("; {} diverged or failed, and are not drawn", broken) : ""),
      tuning.metric, points);
}

Json plot_of(const Panel& panel) {
  constexpr std::array kinds{"line", "line", "circle", "cell", "text"};
  Json rows = Json::array();
  for (const Shape& shape : panel.shapes) {
    rows.push_back({{"shape", kinds.at(static_cast<std::size_t>(shape.kind))},
                    {"x", drawn_number(shape.from.x)},
                    {"y", drawn_number(shape.from.y)},
                    {"x2", drawn_number(shape.to.x)},
                    {"y2", drawn_number(shape.to.y)},
                    {"colour", colour_of(shape.style.ink)},
                    {"opacity", drawn_number(shape.style.opacity)},
                    {"text", shape.text}});
  }
  return {{"kind", "plot"},
          {"caption", panel.title},
          {"x", panel.x_label},
          {"y", panel.y_label},
          {"domain", {{panel.low.x, panel.high.x}, {panel.low.y, panel.high.y}}},
          {"series", Json::array()},
          {"colours", Json::array()},
          {"rows", rows}};
}

}  // namespace metahill
