#include "metahill/report/figure.hpp"

#include <set>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "metahill/report/charts.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/sweep.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

void require_among(const Texts& known, const std::string& word, const char* option) {
  if (std::ranges::count(known, word) == 0)
    throw InputError(fmt::format("{}: there is no '{}' here; {}", option, word, suggest(word, known)));
}

/// Finds the chart that a request means.
class ChartChooser {
 public:
  ChartChooser(const Analysis& analysis, const FigureRequest& request)
      : cast_(analysis), plan_(analysis.plan), request_(request) {
    kind_ = !request.kind.empty() ? request.kind : request.parameter.empty() ? "curve" : "sweep";
    require_among(
        {"curve", "evaluation", "distribution", "survival", "matrix", "confusion", "sweep", "tuning"}, kind_,
        "--kind");
    if (!request.parameter.empty() && kind_ != "sweep" && kind_ != "tuning")
      throw InputError("--x goes with the kinds sweep and tuning");
    if (!request.metric.empty() && (kind_ == "survival" || kind_ == "confusion"))
      throw InputError(fmt::format("--metric does not go with the kind {}", kind_));
    for (const std::string& name : request.learners) choose_learners(name);
  }

  /// Null if the results have none.
  [[nodiscard]] Json chart() const {
    if (const Sweep sweep = swept_environment(); !sweep.points.empty()) return chart_of(sweep);
    const int environment = find_entry(plan_.environments, request_.environment, "environment");
    const Job* job = plan_.any_job_on(environment);
    if (job == nullptr) return {};
    const bool over_time = kind_ == "curve" || kind_ == "evaluation";
    const std::string metric = over_time || request_.metric.empty() ? job->headline : request_.metric;
    require_among(cast_.analysis.metrics_on(environment), metric, "--metric");
    std::vector<int> cells = cast_.analysis.ranking(environment, metric);
    std::erase_if(cells, [&](int cell) { return !chosen(cell); });
    if (cells.empty()) return {};

    if (over_time) return noting_failures(curve(cells), environment);
    if (kind_ == "distribution")
      return noting_failures(distribution_chart(cast_, cells, metric), environment);
    if (kind_ == "survival") return survival_chart(cast_, cells);
    if (kind_ == "matrix") return pairs_chart(cast_, cells, cast_.analysis.comparisons(environment, metric));
    if (kind_ == "confusion") return confusion_chart(cast_, cells[0]);
    std::vector<Sweep> sweeps;
    if (kind_ == "sweep") sweeps = learner_sweeps(cast_, cells, metric);
    for (const int cell : cells) {
      if (kind_ == "tuning" && plan_.cells[cell].tuning)
        sweeps.push_back(tuning_sweep(cast_, cell, request_.metric));
    }
    if (sweeps.empty()) return {};
    const auto with_parameter =
        std::ranges::find_if(sweeps, [&](const Sweep& sweep) { return on_x_axis(sweep); });
    return chart_of(with_parameter != sweeps.end() ? *with_parameter : sweeps[0]);
  }

  [[nodiscard]] const std::string& kind() const { return kind_; }

 private:
  /// A swept learner's bare name stands for all its settings.
  void choose_learners(const std::string& name) {
    const bool family = std::ranges::count(plan_.learners, name, &Entry::family) > 0;
    if (!family) learners_.insert(find_entry(plan_.learners, name, "learner"));
    for (int learner = 0; learner < std::ssize(plan_.learners); ++learner) {
      if (plan_.learners[learner].family == name) learners_.insert(learner);
    }
  }

  /// The page says so beside its ranking, but a figure stands alone.
  [[nodiscard]] Json noting_failures(Json chart, int environment) const {
    for (const Cell& cell : plan_.cells_on(environment)) {
      const int index = plan_.index_of(cell);
      const JobSummary& summary = cast_.analysis.cells[index];
      if (chart.is_null() || summary.failed == 0 || !chosen(index)) continue;
      chart["notes"].push_back(fmt::format("{}: {} of {} runs diverged or failed, and are left out.",
                                           cast_.label(index), summary.failed, summary.runs));
    }
    return chart;
  }

  [[nodiscard]] bool chosen(int cell) const {
    return learners_.empty() || learners_.contains(plan_.cells[cell].learner);
  }
  [[nodiscard]] bool on_x_axis(const Sweep& sweep) const {
    return std::ranges::count(sweep.parameters(), request_.parameter) > 0;
  }

  /// It has no points unless the request is for the sweep of an environment.
  [[nodiscard]] Sweep swept_environment() const {
    const auto named = std::ranges::find_if(plan_.environments, [&](const Entry& entry) {
      if (request_.environment.empty()) return !entry.swept.empty();
      return entry.name == request_.environment || entry.family == request_.environment;
    });
    if (kind_ != "sweep" || named == plan_.environments.end() || named->swept.empty()) return {};
    if (!request_.metric.empty())
      require_among(cast_.analysis.metrics_on(named - plan_.environments.begin()), request_.metric,
                    "--metric");
    Sweep sweep = environment_sweep(cast_, named->family, request_.metric);
    std::erase_if(sweep.points, [&](const Sweep::Point& point) { return !chosen(point.cell); });
    // With one setting of the environment named, another parameter is a learner's.
    return named->name == request_.environment && !request_.parameter.empty() && !on_x_axis(sweep) ? Sweep{}
                                                                                                   : sweep;
  }

  [[nodiscard]] Json chart_of(const Sweep& sweep) const {
    if (sweep.parameters().empty()) return {};
    if (request_.parameter.empty()) return sweep_charts(cast_, sweep).front();
    require_among(sweep.parameters(), request_.parameter, "--x");
    return against_parameter(cast_, sweep, request_.parameter);
  }

  [[nodiscard]] Json curve(std::span<const int> cells) const {
    Texts names;
    for (const CurveChart& one : curve_charts(cast_, cells)) {
      if (one.evaluation != (kind_ == "evaluation")) continue;
      if (request_.metric.empty() || one.name == request_.metric) return one.chart;
      names.push_back(one.name);
    }
    if (!names.empty()) require_among(names, request_.metric, "--metric");
    return {};
  }

  Cast cast_;
  const Plan& plan_;
  const FigureRequest& request_;
  std::string kind_;
  std::set<int> learners_;  ///< all if there is none
};

/// [low, high], with null for an end that is left out.
Json range_of(const std::string& text, const char* option) {
  const std::size_t colon = text.find(':');
  const std::array ends{text.substr(0, colon), colon == std::string::npos ? "" : text.substr(colon + 1)};
  Json range = Json::array();
  bool sound = text.empty() || colon != std::string::npos;
  for (const std::string& end : ends) {
    const std::optional<double> value = parse_number(end);
    sound = sound && (end.empty() || (value && std::isfinite(*value)));
    range.push_back(value ? Json(*value) : Json());
  }
  if (!sound || (!range[1].is_null() && range[0] >= range[1]))
    throw InputError(
        fmt::format("{}: '{}' is not a range; write LOW:HIGH, such as 0:200 or :50", option, text));
  return range;
}

}  // namespace

Texts write_figure(const Analysis& analysis, const FigureRequest& request,
                   const std::filesystem::path& file) {
  constexpr double pixels_per_mm = 96 / 25.4;
  const std::string ending = boost::to_lower_copy(file.extension().string());
  if (ending != ".svg" && ending != ".pdf" && ending != ".png")
    throw InputError(fmt::format("{}: end the file's name in .svg, .pdf or .png", file.string()));
  require_among({"auto", "linear", "log"}, request.scale, "--scale");
  const Json zoom{{"x", range_of(request.x_range, "--x-range")},
                  {"y", range_of(request.y_range, "--y-range")}};

  const ChartChooser chooser(analysis, request);
  Json chart = chooser.chart();
  if (chart.is_null()) throw InputError(fmt::format("these results have no {} to draw", chooser.kind()));
  if (!request.x_title.empty()) chart["x"]["title"] = request.x_title;
  if (!request.y_title.empty()) chart["y"]["title"] = request.y_title;

  const Json order{{"chart", chart},
                   {"format", ending.substr(1)},
                   {"width", std::round(request.width_mm * pixels_per_mm)},
                   {"scale", request.scale},
                   {"zoom", zoom}};
  const std::string image = run_program({"node", report_assets() / "figure.cjs"}, dumped(order));
  // The script answers a request that it cannot meet with the cause.
  if (constexpr std::string_view refusal = "refused: "; image.starts_with(refusal))
    throw InputError(image.substr(refusal.size()));
  analysis.results.write_output(file, image);
  return chart["notes"];
}

}  // namespace metahill
