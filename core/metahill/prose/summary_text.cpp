#include "metahill/prose/summary_text.hpp"

#include <fmt/format.h>

#include "metahill/prose/notes.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_rows = 30;

std::string aligned(const std::vector<Texts>& lines) {
  std::vector<std::size_t> widths(lines.front().size());
  for (const Texts& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) widths[i] = std::max(widths[i], line[i].size());
  }
  std::string text;
  for (const Texts& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) text += fmt::format("  {:<{}}", line[i], widths[i]);
    text += "  " + line.back() + "\n";
  }
  return text;
}

Texts line_of(const RankingRow& row, const std::string& name, std::size_t with_intervals) {
  if (!row.applicable) return {"", name, "not applicable"};
  Texts line{row.place > 0 ? std::to_string(row.place) : "", name};
  for (std::size_t column = 0; column < row.means.size(); ++column) {
    const Estimate& mean = row.means[column];
    line.push_back(figure_of(
        column < with_intervals ? mean : Estimate{.value = mean.value, .count = mean.count}, row.runs));
  }
  line.insert(line.end(), {std::to_string(row.runs), std::to_string(row.failed), row.inputs});
  return line;
}

std::string environment_text(const Analysis& analysis, std::size_t environment) {
  const Plan& plan = analysis.plan;
  const auto name_of = [&](int cell) { return plan.learners[plan.cells[cell].learner].name; };
  const Ranking ranking(analysis, environment);
  if (ranking.columns.empty()) return "";
  const std::vector<RankingRow> rows = ranking.leading(most_rows);

  std::vector<Texts> lines{{"", "learner"}};
  // The aside comes last, and does without its interval, to keep the lines short.
  const bool has_aside =
      ranking.columns.size() > 1 && ranking.columns.back().from != Metric::From::evaluation;
  const std::size_t with_intervals = ranking.columns.size() - (has_aside ? 1 : 0);
  for (std::size_t column = 0; column < ranking.columns.size(); ++column)
    lines[0].push_back(ranking.columns[column].name + (column < with_intervals ? " [95%]" : ""));
  lines[0].insert(lines[0].end(), {"runs", "failed", "inputs"});
  for (const RankingRow& row : rows) lines.push_back(line_of(row, name_of(row.cell), with_intervals));

  std::string text =
      fmt::format("{}: {}\n{}", plan.environments[environment].name, ranking.caption(), aligned(lines));
  if (rows.size() < ranking.rows.size())
    text += fmt::format("  ... and {} more; see `metahill export`\n", ranking.rows.size() - rows.size());
  for (const std::string& sentence : ranking.sentences) text += "  " + sentence + "\n";
  for (const Note& note : notes_on(analysis, rows))
    text += fmt::format("  - {}: {}\n", note.who(name_of), note.text);
  return text + "\n";
}

}  // namespace

std::string summary_text(const Analysis& analysis) {
  std::string text;
  for (std::size_t e = 0; e < analysis.plan.environments.size(); ++e) text += environment_text(analysis, e);
  return text;
}

std::string verdicts_text(const std::vector<Verdict>& verdicts) {
  constexpr std::array bases{"", " (our values were fitted to it)", " (an independent check)"};
  std::string text;
  for (const Verdict& verdict : verdicts) {
    const Expectation& claim = *verdict.expectation;
    text += fmt::format("  {:<15}{}\n", verdict.word(), verdict.claim);
    if (!claim.source.empty()) {
      text += fmt::format("{:17}source: {}{}\n", "", claim.source,
                          bases.at(static_cast<std::size_t>(claim.basis)));
    }
    text += fmt::format("{:17}measured: {}{}\n", "", verdict.figure(),
                        claim.claim.empty() ? "" : "; test: " + verdict.test);
  }
  return text;
}

}  // namespace metahill
