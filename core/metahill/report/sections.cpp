#include "metahill/report/sections.hpp"

#include "metahill/stats/verdicts.hpp"

namespace metahill {

Sections::Sections(Page& written, const Analysis& study, const std::shared_ptr<Cache>& cache)
    : page(written), analysis(study), plan(study.plan), charts(study), pictures(study.results, cache) {
  for (std::size_t e = 0; e < std::min(plan.environments.size(), most_environments); ++e)
    found.emplace_back(study, e);
}

void Sections::claims() {
  const std::vector<Verdict> verdicts = judge(analysis);
  if (verdicts.empty()) return;
  page.add("<table class=\"claims\"><tr><th>Verdict<th>Claim<th>Source's figure<th>Measured [95%]</tr>");
  for (const Verdict& verdict : verdicts) {
    const std::string& source = verdict.expectation->source;
    page.add(
        "<tr><td><span class=\"{}\">{}</span><td>{}<small>{}</small><td>{}<small>{}</small><td "
        "class=\"number\">{}</tr>",
        verdict.holds     ? "holds"
        : verdict.fails() ? "fails"
                          : "missed",
        verdict.word(), verdict.claim, verdict.claim == verdict.test ? "" : verdict.test, source,
        source.empty() ? "" : verdict.basis(), verdict.figure());
  }
  page.add("</table>");
}

std::vector<Json> Sections::requested_pictures() {
  std::vector<Json> figures;
  for (const Json& answer : pictures.requested()) {
    if (answer.is_string())
      page.add("<p class=\"warning\">A picture is missing: {}</p>", answer.get<std::string>());
    if (answer.is_array()) figures.push_back(answer.front());
  }
  return figures;
}

void Sections::portraits(bool players, std::size_t budget) {
  std::vector<int> cells;
  for (std::size_t place = 0; place < std::min(budget, most_ranked); ++place) {
    for (const Ranking& ranking : found) {
      if (place < ranking.ranked.size() && cells.size() < budget) cells.push_back(ranking.ranked[place]);
    }
  }
  std::ranges::sort(cells);
  const std::vector<Json> answers = pictures.of_cells(cells, players);
  if (players && !cells.empty()) page.add("<h2>Watch them learn</h2>");
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (answers[i].empty()) continue;
    page.add("<details {}><summary>{} on {}</summary>", i == 0 || !players ? "open" : "",
             charts.label(cells[i]), plan.environments[plan.cells[cells[i]].environment].title);
    if (answers[i].is_string())
      page.add("<p class=\"facts\">No pictures: {}</p>", answers[i].get<std::string>());
    if (answers[i].is_array()) add_figures(answers[i]);
    page.add("</details>");
  }
}

void Sections::add_figures(const std::vector<Json>& figures) {
  page.add("<div class=\"figures\">");
  for (const Json& figure : figures) {
    if (!figure.contains("rows") || !figure["rows"].empty()) page.add_figure(figure);
  }
  page.add("</div>");
}

}  // namespace metahill
