#include "metahill/report/report.hpp"

#include "metahill/prose/methods.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/report/sections.hpp"
#include "metahill/study/resolved.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_portraits = 24;

class Report final : Sections {
 public:
  using Sections::Sections;

  void write() {
    page.add(
        "<header><h1>{}</h1><p class=\"about\">{}</p><p class=\"facts\">{} learners · {} environments · {} "
        "seeds</p></header>",
        plan.title, plan.about, plan.learners.size(), plan.environments.size(), plan.seeds);
    if (const std::string note = unfinished_note(analysis.results); !note.empty())
      page.add("<p class=\"warning\">{}</p>", note);
    claims();
    for (std::size_t e = 0; e < found.size(); ++e) answer(e);
    if (found.size() < plan.environments.size()) {
      page.add(
          "<p class=\"warning\">{} more environments are in the sweeps below, and in <code>metahill "
          "export</code>.</p>",
          plan.environments.size() - found.size());
    }
    overall();
    figures_under("Sweeps of environments", charts.environment_sweeps());
    for (std::size_t e = 0; e < found.size(); ++e) details(e);
    figures_under("Pictures", requested_pictures());
    portraits(true, most_portraits);
    constexpr std::size_t most_yaml = 500'000;
    const std::string yaml = resolved_yaml(plan);
    page.add(
        "<h2>Methods</h2><p id=\"methods\">{}</p><details><summary>The resolved "
        "study</summary><pre>{}{}</pre></details>"
        "<p class=\"facts\">Every plotted number is in <code>metahill export {} --table NAME</code>. Build: "
        "{}.</p>",
        methods_paragraph(analysis), yaml.substr(0, yaml.rfind('\n', most_yaml)),
        yaml.size() > most_yaml ? "\n# ... cut short" : "", folder_word(), analysis.results.build());
  }

 private:
  void answer(std::size_t environment) {
    const Ranking& ranking = found[environment];
    page.add("<section><h2>{}</h2><p class=\"answer\">", plan.environments[environment].title);
    for (const std::string& sentence : ranking.sentences) page.add("{} ", sentence);
    page.add(
        "</p><p class=\"facts\">{}: {}</p><div class=\"side-by-side\"><div><table "
        "class=\"ranking\"><tr><th><th>Learner",
        ranking.metric.name, ranking.caption());
    for (const Metric& metric : ranking.columns) page.add("<th>{} [95%]", metric.name);
    page.add("<th>Inputs</tr>");
    const std::vector<RankingRow> shown = ranking.leading(most_ranked);
    for (const RankingRow& one : shown) row(one);
    if (shown.size() < ranking.rows.size())
      page.add("<tr><td><td colspan=\"4\">and {} more</tr>", ranking.rows.size() - shown.size());
    page.add("</table></div>");
    curves_.push_back(charts.curves(ranking.ranked));
    if (!curves_.back().empty()) page.add_figure(curves_.back().front());
    page.add("</div>");
    notes(shown);
    page.add("</section>");
  }

  void row(const RankingRow& one) {
    page.add("<tr><td>{}<td><i style=\"background:{}\"></i>{}",
             one.place > 0 ? std::to_string(one.place) : "", charts.colour(one.cell), charts.label(one.cell));
    if (!one.applicable) return page.add("<td colspan=\"3\">not applicable</tr>");
    for (std::size_t column = 0; column < one.means.size(); ++column)
      page.add("<td class=\"number\">{}", one.figure(column));
    page.add("<td class=\"told\">{}</tr>", one.inputs);
  }

  void notes(const std::vector<RankingRow>& rows) {
    page.add("<ul class=\"notes\">");
    for (const Note& note : notes_on(analysis, rows))
      page.add("<li><b>{}</b> {}", note.who([&](int cell) { return charts.label(cell); }), note.text);
    page.add("</ul>");
  }

  void overall() {
    const std::vector<Overall> all = analysis.overall();
    if (all.size() < 2) return;
    page.add(
        "<h2>Across environments</h2><p class=\"facts\">The interquartile mean of the runs' scores. In each "
        "environment the worst "
        "mean scores 0 and the best 1; a failed run scores 0.</p><table class=\"ranking "
        "narrow\"><tr><th>Learner<th>Score [95%]</tr>");
    for (const Overall& one : std::span(all).first(std::min(all.size(), most_ranked))) {
      page.add("<tr><td><i style=\"background:{}\"></i>{}<td class=\"number\">{}</tr>",
               charts.colour(one.learner), charts.label(one.learner), rounded(one.score));
    }
    page.add("</table>");
  }

  void details(std::size_t environment) {
    const Ranking& ranking = found[environment];
    if (ranking.ranked.empty()) return;
    std::vector<Json> figures = charts.learner_sweeps(environment);
    figures.push_back(charts.distribution(ranking.ranked));
    if (ranking.metric.better != Better::neither) figures.push_back(charts.matrix(ranking));
    figures.push_back(charts.survival(ranking.ranked));
    for (std::size_t i = 1; i < curves_[environment].size(); ++i) figures.push_back(curves_[environment][i]);
    for (const int cell : ranking.ranked) {
      if (plan.cells[cell].tuning && figures.size() < 2 * most_ranked)
        figures.push_back(charts.sensitivity(cell));
    }
    figures_under(plan.environments[environment].title + " in detail", figures);
    other_metrics(environment);
    page.add("<details><summary>Replay each learner's worst run</summary><pre>");
    for (const int cell :
         std::span(ranking.ranked).first(std::min(ranking.ranked.size(), 10 * most_ranked))) {
      const Sample& sample = analysis.sample(cell, ranking.metric.name);
      const auto [least, most] = std::ranges::minmax_element(sample.values);
      page.add(
          "metahill replay {} --env={} --learner={} --seed {} --episode longest -o worst.html\n",
          folder_word(), shell_word(plan.environments[environment].name),
          shell_word(plan.learners[plan.cells[cell].learner].name),
          sample.seeds[(ranking.metric.better == Better::higher ? least : most) - sample.values.begin()]);
    }
    page.add("</pre></details>");
  }

  void other_metrics(std::size_t environment) {
    const std::vector<int>& ranked = found[environment].ranked;
    const Texts metrics = analysis.metrics_on(environment);
    page.add("<div class=\"wide\"><table class=\"ranking\"><tr><th>Learner");
    for (const std::string& metric : metrics) page.add("<th>{}", metric);
    for (const int cell : std::span(ranked).first(std::min(ranked.size(), most_ranked))) {
      page.add("<tr><td><i style=\"background:{}\"></i>{}", charts.colour(cell), charts.label(cell));
      for (const std::string& metric : metrics) {
        page.add("<td class=\"number\">{}",
                 plan.cells[cell].job.metric(metric) != nullptr ? rounded(analysis.mean(cell, metric)) : "");
      }
    }
    page.add("</table></div>");
  }

  void figures_under(const std::string& heading, const std::vector<Json>& figures) {
    if (!figures.empty()) page.add("<h2>{}</h2>", heading);
    add_figures(figures);
  }

  [[nodiscard]] std::string folder_word() const { return shell_word(analysis.results.folder()); }

  std::vector<std::vector<Json>> curves_;
};

}  // namespace

std::filesystem::path write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache) {
  Page page;
  Report(page, analysis, cache).write();
  std::filesystem::path path = analysis.results.report_path();
  write_file(path, page.html(analysis.plan.title));
  return path;
}

}  // namespace metahill
