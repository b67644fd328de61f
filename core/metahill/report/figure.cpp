#include "metahill/report/figure.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include "metahill/report/charts.hpp"
#include "metahill/report/page.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

std::vector<Json> charts_for(const Analysis& analysis, const FigureRequest& request) {
  const Plan& plan = analysis.plan;
  const int environment = find_entry(plan.environments, request.environment, "environment");
  Ranking ranking(analysis, environment);
  if (!request.learners.empty()) {
    std::vector<int> chosen;
    for (const std::string& name : request.learners)
      chosen.push_back(find_cell(plan, request.environment, name));
    std::erase_if(ranking.ranked, [&](int cell) { return std::ranges::count(chosen, cell) == 0; });
  }
  const Charts charts(analysis);
  const std::string& kind = request.kind;
  if (kind == "distribution") return {charts.distribution(ranking.ranked)};
  if (kind == "survival") return {charts.survival(ranking.ranked)};
  if (kind == "matrix") return {charts.matrix(ranking)};
  if (kind == "sweep")
    return plan.environments[environment].swept.empty() ? charts.learner_sweeps(environment)
                                                        : charts.environment_sweeps();
  if (kind == "tuning") {
    const auto tuned =
        std::ranges::find_if(ranking.ranked, [&](int cell) { return plan.cells[cell].tuning.has_value(); });
    return tuned == ranking.ranked.end() ? std::vector<Json>()
                                         : std::vector<Json>(1, charts.sensitivity(*tuned));
  }
  const Texts kinds{"curve", "evaluation", "distribution", "survival", "matrix", "sweep", "tuning"};
  if (kind != "curve" && kind != "evaluation")
    throw InputError(fmt::format("there is no kind '{}'; {}", kind, suggest(kind, kinds)));
  std::vector<Json> curves = charts.curves(ranking.ranked);
  std::erase_if(curves, [&](const Json& chart) {
    return chart["caption"].get<std::string>().starts_with("Evaluation") != (kind == "evaluation");
  });
  return curves;
}

}  // namespace

void write_figure(const Analysis& analysis, const FigureRequest& request, const std::filesystem::path& file) {
  const std::string ending = boost::to_lower_copy(file.extension().string());
  if (ending != ".svg" && ending != ".pdf" && ending != ".png") {
    throw InputError(fmt::format("{}: end the file's name in .svg, .pdf or .png", file.string()));
  }
  const std::vector<Json> charts = charts_for(analysis, request);
  if (charts.empty() || charts.front()["rows"].empty())
    throw InputError(fmt::format("these results have no {} to draw", request.kind));
  constexpr double pixels_per_mm = 96 / 25.4;
  std::string image = run_program(
      {"node", report_assets() / "figure.cjs", fmt::format("{:.0f}", request.width_mm * pixels_per_mm)},
      dumped(charts.front()));
  if (ending == ".pdf") image = run_program({"rsvg-convert", "--format=pdf"}, image);
  if (ending == ".png")
    image = run_program({"rsvg-convert", "--format=png", "--zoom=6.25"}, image);  // 600 dpi
  write_file(file, image);
}

}  // namespace metahill
