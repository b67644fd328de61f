#include <map>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "metahill/report/sweep.hpp"

namespace metahill {
namespace {

std::string setting_text(const std::vector<Setting>& settings) {
  return boost::replace_all_copy(label_of(settings), ",", ", ");
}

/// The values that one parameter takes in a sweep: in rising order if all are numbers, else as they appear.
class SweptValues {
 public:
  SweptValues(const Sweep& sweep, std::string name) : parameter(std::move(name)) {
    std::vector<Setting> all;
    for (const Sweep::Point& point : sweep.points) {
      const Setting own = setting_at(point);
      if (places_.emplace(own.label, 0).second) all.push_back(own);
    }
    numeric_ = std::ranges::all_of(
        all, [](const Setting& one) { return std::holds_alternative<double>(one.value); });
    if (numeric_) std::ranges::sort(all, {}, [](const Setting& one) { return std::get<double>(one.value); });
    for (const Setting& one : all) {
      places_[one.label] = labels.size();
      labels.push_back(one.label);
    }
  }

  [[nodiscard]] std::size_t index(const Sweep::Point& point) const {
    return places_.at(setting_at(point).label);
  }
  [[nodiscard]] double x(const Sweep::Point& point) const {
    return numeric_ ? std::get<double>(setting_at(point).value) : static_cast<double>(index(point));
  }

  /// A chart of the sweep's metric against this parameter, with the winner and the notes but no series yet.
  [[nodiscard]] Json chart(const Sweep& sweep, const std::string& title) const {
    Json made = block::chart("lines", title, sweep.file_name + " " + parameter, parameter, sweep.metric.name);
    if (!numeric_) made["x"]["names"] = labels;
    made["notes"] = sweep.notes;
    made["series"] = Json::array();
    if (!sweep.winner || std::isnan(sweep.points[*sweep.winner].estimate.value)) return made;
    const Sweep::Point& best = sweep.points[*sweep.winner];
    made["winner"] = {{"x", x(best)},
                      {"y", block::drawn(best.estimate.value)},
                      {"label", fmt::format("{}: {}", sweep.winner_word, setting_text(best.settings))}};
    return made;
  }

  std::string parameter;
  Texts labels;

 private:
  [[nodiscard]] Setting setting_at(const Sweep::Point& point) const {
    const auto found = std::ranges::find(point.settings, parameter, &Setting::parameter);
    return found != point.settings.end() ? *found : Setting{parameter, std::string(), "(unused)"};
  }

  std::map<std::string, std::size_t> places_;
  bool numeric_ = false;
};

std::vector<Setting> all_but(std::vector<Setting> settings, const Texts& parameters) {
  std::erase_if(settings,
                [&](const Setting& one) { return std::ranges::count(parameters, one.parameter) > 0; });
  return settings;
}

/// The parameter, and those that are zipped with it: each of its values comes with just one of theirs.
Texts moving_with(const Sweep& sweep, const SweptValues& axis) {
  Texts names = sweep.parameters();
  std::erase_if(names, [&](const std::string& name) {
    const SweptValues other(sweep, name);
    std::map<std::size_t, std::size_t> partners;
    return std::ranges::any_of(sweep.points, [&](const Sweep::Point& point) {
      return partners.emplace(axis.index(point), other.index(point)).first->second != other.index(point);
    });
  });
  return names;
}

/// The index of a text in a list that grows as new ones come.
std::size_t place_in(Texts& known, const std::string& text) {
  const auto place = static_cast<std::size_t>(std::ranges::find(known, text) - known.begin());
  if (place == known.size()) known.push_back(text);
  return place;
}

/// The two parameters with the most values span a grid, and there is a grid for each setting of the others.
/// Null if the points are too scattered for that.
Json heat_map(const Sweep& sweep, std::vector<SweptValues> axes) {
  constexpr std::size_t most_grids = 36;
  constexpr std::size_t longest_side = 60;
  std::ranges::stable_sort(axes, std::greater(), [](const SweptValues& axis) { return axis.labels.size(); });
  const SweptValues& across = axes[0];
  const SweptValues& down = axes[1];
  Json chart = block::chart("heat", sweep.title, sweep.file_name, across.parameter, down.parameter);
  chart["x"]["names"] = across.labels;
  chart["y"]["names"] = down.labels;
  chart["colour"] = {{"title", sweep.metric.name},
                     {"scale", sweep.metric.better == Better::lower ? "lower" : "higher"}};
  chart["notes"] = sweep.notes;
  Texts grids;
  for (const Sweep::Point& point : sweep.points) {
    const std::size_t grid =
        place_in(grids, setting_text(all_but(point.settings, {across.parameter, down.parameter})));
    if (grid >= most_grids) return {};
    chart["facets"][grid]["title"] = grids[grid];
    chart["facets"][grid]["tiles"].push_back(
        {{"x", across.index(point)},
         {"y", down.index(point)},
         {"value", block::drawn(point.estimate.value)},
         {"text", rounded(point.estimate.value)},
         {"details",
          Texts{setting_text(point.settings), fmt::format("{} {}, of {} runs", sweep.metric.name,
                                                          rounded(point.estimate), point.estimate.count)}},
         {"winner", sweep.winner && &point == &sweep.points[*sweep.winner]}});
  }
  const std::size_t room = across.labels.size() * down.labels.size() * grids.size();
  return across.labels.size() <= longest_side && room <= 2 * sweep.points.size() ? chart : Json();
}

/// Every point against one parameter and, where values repeat, the median and the best at each.
Json effect_chart(const Sweep& sweep, const SweptValues& axis) {
  Json chart = axis.chart(sweep, fmt::format("{}: the effect of {}", sweep.title, axis.parameter));
  Json dots{{"label", "a setting"}, {"mark", 0}, {"style", "dots"}};
  std::map<double, std::vector<double>> values_at;
  for (const Sweep::Point& point : sweep.points) {
    block::add_point(dots, axis.x(point), point.estimate);
    dots["places"].push_back(setting_text(point.settings));
    if (!std::isnan(point.estimate.value)) values_at[axis.x(point)].push_back(point.estimate.value);
  }
  if (!sweep.scattered && !values_at.empty() && 3 * axis.labels.size() <= 2 * sweep.points.size()) {
    Json medians{{"label", "median"}, {"mark", 7}, {"style", "points"}};
    Json best{{"label", "best at each value"}, {"mark", 1}, {"style", "points"}};
    for (const auto& [x, values] : values_at) {
      block::add_point(medians, x, {median(values)});
      block::add_point(
          best, x,
          {sweep.metric.better == Better::lower ? std::ranges::min(values) : std::ranges::max(values)});
    }
    if (sweep.metric.better != Better::neither) chart["series"].push_back(std::move(best));
    chart["series"].push_back(std::move(medians));
  }
  chart["series"].push_back(std::move(dots));
  return chart;
}

}  // namespace

Json against_parameter(const Cast& cast, const Sweep& sweep, const std::string& parameter) {
  const SweptValues axis(sweep, parameter);
  Json chart = axis.chart(sweep, fmt::format("{}: {}", sweep.title, parameter));
  chart["notes"].push_back("Means, with 95% intervals.");
  const Texts along_x = sweep.scattered ? Texts{parameter} : moving_with(sweep, axis);
  for (const std::string& name : along_x) {
    if (name != parameter)
      chart["notes"].push_back(fmt::format("{} changes together with {}.", name, parameter));
  }
  Texts lines;
  Texts rests;
  std::vector<std::vector<const Sweep::Point*>> members;
  for (const Sweep::Point& point : sweep.points) {
    const std::string rest = setting_text(all_but(point.settings, along_x));
    const auto variant = static_cast<int>(place_in(rests, rest));
    // Across environments a learner keeps its colour, and dashes tell the other settings apart.
    Json series = sweep.of_environment ? cast.identity(point.cell)
                                       : Json{{"label", rest.empty() ? "mean" : rest}, {"mark", variant}};
    if (sweep.of_environment && !rest.empty()) {
      series["label"] = fmt::format("{}, {}", cast.label(point.cell), rest);
      series["mark"] = series["mark"].get<int>() + Cast::colours * variant;
    }
    series["style"] = "points";
    const std::size_t line = place_in(lines, series["label"]);
    if (line == members.size()) chart["series"].push_back(std::move(series));
    members.resize(lines.size());
    members[line].push_back(&point);
  }
  for (std::size_t line = 0; line < members.size(); ++line) {
    std::ranges::sort(members[line], {}, [&](const Sweep::Point* point) { return axis.x(*point); });
    for (const Sweep::Point* point : members[line])
      block::add_point(chart["series"][line], axis.x(*point), point->estimate);
  }
  return chart;
}

block::Blocks sweep_charts(const Cast& cast, const Sweep& sweep) {
  block::Blocks charts;
  std::vector<SweptValues> axes;
  for (const std::string& parameter : sweep.parameters()) axes.emplace_back(sweep, parameter);
  if (sweep.of_environment || axes.size() < 2) {
    for (const SweptValues& axis : axes) charts.push_back(against_parameter(cast, sweep, axis.parameter));
    return charts;
  }
  if (Json whole = heat_map(sweep, axes); !whole.is_null()) charts.push_back(std::move(whole));
  for (const SweptValues& axis : axes) charts.push_back(effect_chart(sweep, axis));
  return charts;
}

}  // namespace metahill
