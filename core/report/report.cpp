#include "metahill/report/report.hpp"

#include "metahill/report/charts.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/pictures.hpp"
#include "metahill/results/store.hpp"
#include "metahill/runner/program.hpp"
#include "metahill/stats/verdicts.hpp"
#include "metahill/study/reference.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_environments = 12, most_ranked = 20, most_portraits = 24;

/// The sections about one study.
class Sections {
 public:
  Sections(Page& page, const Analysis& analysis, const std::shared_ptr<Cache>& cache)
      : page_(page),
        analysis_(analysis),
        plan_(analysis.plan),
        charts_(analysis),
        pictures_(analysis.results, cache) {
    for (std::size_t e = 0; e < std::min(plan_.environments.size(), most_environments); ++e)
      findings_.emplace_back(analysis, e);
  }

  void whole_report() {
    page_.add(
        "<header><h1>{}</h1><p class=\"about\">{}</p><p class=\"facts\">{} learners · {} environments · {} "
        "seeds</p></header>",
        plan_.title, plan_.about, plan_.learners.size(), plan_.environments.size(), plan_.seeds);
    if (const std::string note = unfinished_note(analysis_.results); !note.empty())
      page_.add("<p class=\"warning\">{}</p>", note);
    claims();
    for (std::size_t e = 0; e < findings_.size(); ++e) answer(e);
    if (findings_.size() < plan_.environments.size()) {
      page_.add(
          "<p class=\"warning\">{} more environments are in the sweeps below, and in <code>metahill "
          "export</code>.</p>",
          plan_.environments.size() - findings_.size());
    }
    overall();
    figures_under("Sweeps of environments", charts_.environment_sweeps());
    for (std::size_t e = 0; e < findings_.size(); ++e) details(e);
    figures_under("Pictures", requested_pictures());
    portraits(true, most_portraits);
    constexpr std::size_t most_yaml = 500'000;
    const std::string yaml = resolved_yaml(plan_);
    page_.add(
        "<h2>Methods</h2><p id=\"methods\">{}</p><details><summary>The resolved "
        "study</summary><pre>{}{}</pre></details>"
        "<p class=\"facts\">Every plotted number is in <code>metahill export {} --table NAME</code>. Build: "
        "{}.</p>",
        methods_paragraph(analysis_), yaml.substr(0, yaml.rfind('\n', most_yaml)),
        yaml.size() > most_yaml ? "\n# ... cut short" : "", folder_word(), analysis_.results.build());
  }

  void gallery_entry(const std::vector<Json>& drawings) {
    page_.add("<h2 id=\"study-{}\">{}</h2><p class=\"about\">{}</p>", plan_.name, plan_.title, plan_.about);
    claims();
    std::vector<Json> figures = charts_.environment_sweeps();
    for (std::size_t e = 0; e < findings_.size(); ++e) {
      if (!plan_.environments[e].swept.empty() || plan_.any_job_on(e) == nullptr) continue;
      std::vector<Json> own = charts_.learner_sweeps(e);
      if (own.empty() && plan_.any_job_on(e)->episodes > 2) own = charts_.curves(findings_[e].ranked);
      for (Json& chart : own)
        chart["caption"] = plan_.environments[e].title + ". " + chart["caption"].get<std::string>();
      figures.insert(figures.end(), own.begin(), own.end());
    }
    std::ranges::copy(requested_pictures(), std::back_inserter(figures));
    std::ranges::copy(drawings, std::back_inserter(figures));
    add_figures(figures);
    if (plan_.pictures.empty()) portraits(false, 2);
  }

 private:
  void claims() {
    const std::vector<Verdict> verdicts = judge(analysis_.results);
    if (verdicts.empty()) return;
    page_.add("<table class=\"claims\"><tr><th>Verdict<th>Claim<th>Source's figure<th>Measured [95%]</tr>");
    for (const Verdict& verdict : verdicts) {
      const std::string& source = verdict.expectation->source;
      page_.add(
          "<tr><td><span class=\"{}\">{}</span><td>{}<small>{}</small><td>{}<small>{}</small><td "
          "class=\"number\">{}</tr>",
          verdict.holds     ? "holds"
          : verdict.fails() ? "fails"
                            : "missed",
          verdict.word(), verdict.claim, verdict.claim == verdict.test ? "" : verdict.test, source,
          source.empty() ? "" : verdict.basis(), verdict.figure());
    }
    page_.add("</table>");
  }

  void answer(std::size_t environment) {
    const Findings& findings = findings_[environment];
    constexpr std::array directions{"; lower is better", "; higher is better", ""};
    page_.add("<section><h2>{}</h2><p class=\"answer\">", plan_.environments[environment].title);
    for (const std::string& sentence : findings.sentences) page_.add("{} ", sentence);
    page_.add(
        "</p><p class=\"facts\">{}: {}{}</p><div class=\"side-by-side\"><div><table "
        "class=\"ranking\"><tr><th><th>Learner<th>Mean [95%]"
        "<th>Time-outs<th>Told</tr>",
        findings.metric.name, findings.metric.meaning,
        directions.at(static_cast<std::size_t>(findings.metric.better)));
    std::vector<int> cells = findings.ranked;
    cells.insert(cells.end(), findings.unranked.begin(), findings.unranked.end());
    std::vector<int> shown;
    for (std::size_t place = 0; place < cells.size(); ++place) {
      if (place >= most_ranked &&
          (analysis_.cells[cells[place]].failed == 0 || shown.size() >= 2 * most_ranked))
        continue;
      const bool numbered = place < findings.ranked.size() && findings.metric.better != Better::neither;
      row(shown.emplace_back(cells[place]), numbered ? std::to_string(place + 1) : "");
    }
    if (shown.size() < cells.size())
      page_.add("<tr><td><td colspan=\"4\">and {} more</tr>", cells.size() - shown.size());
    page_.add("</table></div>");
    curves_.push_back(charts_.curves(findings.ranked));
    if (!curves_.back().empty()) page_.add_figure(curves_.back().front());
    page_.add("</div>");
    notes(shown);
    page_.add("</section>");
  }

  void row(int cell, const std::string& place) {
    const Job& job = plan_.cells[cell].job;
    page_.add("<tr><td>{}<td><i style=\"background:{}\"></i>{}", place, charts_.colour(cell),
              charts_.label(cell));
    if (!plan_.cells[cell].applicable) return page_.add("<td colspan=\"3\">not applicable</tr>");
    const Estimate rate =
        job.metric("timeout_rate") != nullptr ? analysis_.mean(cell, "timeout_rate") : Estimate{};
    const int failed = analysis_.cells[cell].failed;
    page_.add(
        "<td class=\"number\">{}<small>{}</small><td class=\"number\" title=\"{}\">{}<td "
        "class=\"told\">{}</tr>",
        rounded(analysis_.mean(cell, job.headline)), failed > 0 ? fmt::format("{} runs failed", failed) : "",
        rounded(rate), std::isnan(rate.value) ? "" : rounded(100 * rate.value, 2) + "%", told(job));
  }

  /// A note that several learners share stands once.
  void notes(const std::vector<int>& cells) {
    std::vector<std::pair<std::string, std::string>> all;
    for (const int cell : cells) {
      for (const std::string& note : plan_.cells[cell].applicable ? notes_on(analysis_, cell) : Texts{}) {
        const auto known = std::ranges::find(all, note, [](const auto& one) { return one.first; });
        if (known == all.end()) {
          all.emplace_back(note, charts_.label(cell));
        } else {
          known->second += ", " + charts_.label(cell);
        }
      }
    }
    page_.add("<ul class=\"notes\">");
    for (const auto& [note, who] : all) page_.add("<li><b>{}</b> {}", who, note);
    page_.add("</ul>");
  }

  void overall() {
    const std::vector<Overall> all = analysis_.overall();
    if (all.size() < 2) return;
    page_.add(
        "<h2>Across environments</h2><p class=\"facts\">The interquartile mean of the runs' scores. In each "
        "environment the worst "
        "mean scores 0 and the best 1; a failed run scores 0.</p><table class=\"ranking "
        "narrow\"><tr><th>Learner<th>Score [95%]</tr>");
    for (const Overall& one : std::span(all).first(std::min(all.size(), most_ranked))) {
      page_.add("<tr><td><i style=\"background:{}\"></i>{}<td class=\"number\">{}</tr>",
                charts_.colour(one.learner), charts_.label(one.learner), rounded(one.interquartile_mean));
    }
    page_.add("</table>");
  }

  void details(std::size_t environment) {
    const Findings& findings = findings_[environment];
    if (findings.ranked.empty()) return;
    std::vector<Json> figures = charts_.learner_sweeps(environment);
    figures.push_back(charts_.distribution(findings.ranked));
    if (findings.metric.better != Better::neither) figures.push_back(charts_.matrix(findings));
    figures.push_back(charts_.survival(findings.ranked));
    for (std::size_t i = 1; i < curves_[environment].size(); ++i) figures.push_back(curves_[environment][i]);
    for (const int cell : findings.ranked) {
      if (plan_.cells[cell].tuning && figures.size() < 2 * most_ranked)
        figures.push_back(charts_.sensitivity(cell));
    }
    figures_under(plan_.environments[environment].title + " in detail", figures);
    other_metrics(environment);
    page_.add("<details><summary>Replay each learner's worst run</summary><pre>");
    for (const int cell :
         std::span(findings.ranked).first(std::min(findings.ranked.size(), 10 * most_ranked))) {
      const Sample& sample = analysis_.sample(cell, findings.metric.name);
      const auto [least, most] = std::ranges::minmax_element(sample.values);
      page_.add(
          "metahill replay {} --env={} --learner={} --seed {} --episode longest -o worst.html\n",
          folder_word(), shell_word(plan_.environments[environment].name),
          shell_word(plan_.learners[plan_.cells[cell].learner].name),
          sample.seeds[(findings.metric.better == Better::higher ? least : most) - sample.values.begin()]);
    }
    page_.add("</pre></details>");
  }

  void other_metrics(std::size_t environment) {
    const std::vector<int>& ranked = findings_[environment].ranked;
    const Texts metrics = analysis_.metrics_on(environment);
    page_.add("<div class=\"wide\"><table class=\"ranking\"><tr><th>Learner");
    for (const std::string& metric : metrics) page_.add("<th>{}", metric);
    for (const int cell : std::span(ranked).first(std::min(ranked.size(), most_ranked))) {
      page_.add("<tr><td><i style=\"background:{}\"></i>{}", charts_.colour(cell), charts_.label(cell));
      for (const std::string& metric : metrics) {
        page_.add("<td class=\"number\">{}", plan_.cells[cell].job.metric(metric) != nullptr
                                                 ? rounded(analysis_.mean(cell, metric))
                                                 : "");
      }
    }
    page_.add("</table></div>");
  }

  std::vector<Json> requested_pictures() {
    std::vector<Json> figures;
    for (const Json& answer : pictures_.requested()) {
      if (answer.is_string())
        page_.add("<p class=\"warning\">A picture is missing: {}</p>", answer.get<std::string>());
      if (answer.is_array()) figures.push_back(answer.front());
    }
    return figures;
  }

  /// The best cells of each environment, as many as the budget allows.
  void portraits(bool players, std::size_t budget) {
    std::vector<int> cells;
    for (std::size_t place = 0; place < std::min(budget, most_ranked); ++place) {
      for (const Findings& findings : findings_) {
        if (place < findings.ranked.size() && cells.size() < budget) cells.push_back(findings.ranked[place]);
      }
    }
    std::ranges::sort(cells);
    const std::vector<Json> answers = pictures_.of_cells(cells, players);
    if (players && !cells.empty()) page_.add("<h2>Watch them learn</h2>");
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (answers[i].empty()) continue;
      page_.add("<details {}><summary>{} on {}</summary>", i == 0 || !players ? "open" : "",
                charts_.label(cells[i]), plan_.environments[plan_.cells[cells[i]].environment].title);
      if (answers[i].is_string())
        page_.add("<p class=\"facts\">No pictures: {}</p>", answers[i].get<std::string>());
      if (answers[i].is_array()) add_figures(answers[i]);
      page_.add("</details>");
    }
  }

  void figures_under(const std::string& heading, const std::vector<Json>& figures) {
    if (!figures.empty()) page_.add("<h2>{}</h2>", heading);
    add_figures(figures);
  }

  void add_figures(const std::vector<Json>& figures) {
    page_.add("<div class=\"figures\">");
    for (const Json& figure : figures) {
      if (!figure.contains("rows") || !figure["rows"].empty()) page_.add_figure(figure);
    }
    page_.add("</div>");
  }

  [[nodiscard]] std::string folder_word() const { return shell_word(analysis_.results.folder()); }

  Page& page_;
  const Analysis& analysis_;
  const Plan& plan_;
  Charts charts_;
  Pictures pictures_;
  std::vector<Findings> findings_;
  std::vector<std::vector<Json>> curves_;
};

}  // namespace

std::filesystem::path write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache) {
  Page page;
  Sections(page, analysis, cache).whole_report();
  std::filesystem::path path = analysis.results.folder() / "report.html";
  write_file(path, page.html(analysis.plan.title));
  return path;
}

void write_gallery(const std::vector<std::filesystem::path>& folders,
                   const std::multimap<std::filesystem::path, Drawing>& drawings,
                   const std::filesystem::path& path) {
  Page page;
  page.add(
      "<header><h1>Published claims, run again</h1><p class=\"about\">A figure marked <b>fitted</b> was used "
      "in choosing our values, so "
      "meeting it shows little. One marked <b>independent</b> was not. Every picture is drawn from a stored "
      "run.</p></header>");
  for (const std::filesystem::path& folder : folders) {
    const Results results(folder);
    const Analysis analysis(results);
    std::vector<Json> extra;
    for (const auto& [after, drawing] : drawings) {
      if (after == folder)
        extra.push_back({{"kind", "drawing"}, {"caption", drawing.caption}, {"svg", drawing.svg}});
    }
    Sections(page, analysis, nullptr).gallery_entry(extra);
  }
  write_file(path, page.html("Published claims"));
}

}  // namespace metahill
