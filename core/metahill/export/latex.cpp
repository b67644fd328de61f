#include "metahill/export/latex.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/ranking.hpp"

namespace metahill {
namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr auto in_text = std::to_array<Spelling>({
    {"\\", "\\textbackslash{}"}, {"~", "\\textasciitilde{}"}, {"^", "\\textasciicircum{}"}, {"<", "\\textless{}"},
    {">", "\\textgreater{}"}, {"|", "\\textbar{}"}, {"[", "{[}"}, {"*", "{*}"}, {"\n", " "}, {"\r", " "},
    {"&", "\\&"}, {"%", "\\%"}, {"$", "\\$"}, {"#", "\\#"}, {"_", "\\_"}, {"{", "\\{"}, {"}", "\\}"}});

constexpr auto in_mathematics = std::to_array<Spelling>({
    {"α", "\\alpha"}, {"β", "\\beta"}, {"γ", "\\gamma"}, {"δ", "\\delta"}, {"ε", "\\varepsilon"}, {"ϵ", "\\epsilon"},
    {"ζ", "\\zeta"}, {"η", "\\eta"}, {"θ", "\\theta"}, {"ι", "\\iota"}, {"κ", "\\kappa"}, {"λ", "\\lambda"},
    {"μ", "\\mu"}, {"µ", "\\mu"}, {"ν", "\\nu"}, {"ξ", "\\xi"}, {"ο", "o"}, {"π", "\\pi"}, {"ρ", "\\rho"},
    {"σ", "\\sigma"}, {"ς", "\\varsigma"}, {"τ", "\\tau"}, {"υ", "\\upsilon"}, {"φ", "\\varphi"}, {"ϕ", "\\phi"},
    {"χ", "\\chi"}, {"ψ", "\\psi"}, {"ω", "\\omega"},
    {"Α", "\\mathrm{A}"}, {"Β", "\\mathrm{B}"}, {"Γ", "\\Gamma"}, {"Δ", "\\Delta"}, {"Ε", "\\mathrm{E}"},
    {"Ζ", "\\mathrm{Z}"}, {"Η", "\\mathrm{H}"}, {"Θ", "\\Theta"}, {"Ι", "\\mathrm{I}"}, {"Κ", "\\mathrm{K}"},
    {"Λ", "\\Lambda"}, {"Μ", "\\mathrm{M}"}, {"Ν", "\\mathrm{N}"}, {"Ξ", "\\Xi"}, {"Ο", "\\mathrm{O}"}, {"Π", "\\Pi"},
    {"Ρ", "\\mathrm{P}"}, {"Σ", "\\Sigma"}, {"Τ", "\\mathrm{T}"}, {"Υ", "\\Upsilon"}, {"Φ", "\\Phi"},
    {"Χ", "\\mathrm{X}"}, {"Ψ", "\\Psi"}, {"Ω", "\\Omega"},
    {"≤", "\\leq"}, {"≥", "\\geq"}, {"≠", "\\neq"}, {"≈", "\\approx"}, {"±", "\\pm"}, {"×", "\\times"},
    {"·", "\\cdot"}, {"−", "-"}, {"→", "\\rightarrow"}, {"∞", "\\infty"}, {"√", "\\surd"}, {"∇", "\\nabla"},
    {"°", "^\\circ"}, {"²", "^2"}, {"³", "^3"}, {"₀", "_0"}, {"₁", "_1"}, {"₂", "_2"}});
// clang-format on

/// If the text starts with one of these, removes it and returns its spelling.
std::optional<std::string_view> take_spelling(std::string_view& text, std::span<const Spelling> spellings) {
  for (const auto& [character, spelling] : spellings) {
    if (!text.starts_with(character)) continue;
    text.remove_prefix(character.size());
    return spelling;
  }
  return std::nullopt;
}

/// Whether the row was tested against the first, and not found to differ.
bool level_with_best(const Ranking& ranking, const RankingRow& row) {
  return std::ranges::any_of(ranking.comparisons, [&](const Comparison& one) {
    return std::minmax(one.a, one.b) == std::minmax(row.cell, ranking.rows[0].cell) && !one.established();
  });
}

std::string entry_of(const Ranking& ranking, const RankingRow& row, bool underlining) {
  const Estimate& mean = row.means[0];
  if (mean.count == 0) return "--";
  const std::string figure = rounded(mean);
  const std::size_t gap = std::min(figure.find(' '), figure.size());
  std::string value = figure.substr(0, gap);
  if (row.place == 1) {
    value = fmt::format("\\mathbf{{{}}}", value);
  } else if (row.place > 1 && mean.count > 1 && underlining && level_with_best(ranking, row)) {
    value = fmt::format("\\underline{{{}}}", value);
  }
  std::string entry = fmt::format("${}$", value);
  if (gap < figure.size()) entry += fmt::format(" {{\\scriptsize ${}$}}", figure.substr(gap + 1));
  if (mean.count < row.runs) entry += fmt::format(" {{\\scriptsize ({} of {} runs)}}", mean.count, row.runs);
  return entry;
}

Texts headings_of(const std::vector<Entry>& entries) {
  Texts headings;
  for (const Entry& entry : entries) headings.push_back(latex_text(distinct_title(entry, entries)));
  return headings;
}

}  // namespace

std::string latex_text(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    if (const auto spelling = take_spelling(text, in_text)) {
      safe += *spelling;
    } else if (const auto symbol = take_spelling(text, in_mathematics)) {
      safe += fmt::format("${}$", *symbol);
    } else {
      safe += text.front();
      text.remove_prefix(1);
    }
  }
  return safe;
}

std::string paper_table(const Analysis& analysis) {
  const Plan& plan = analysis.plan;
  // With a reference, the others are not tested against the best.
  const bool underlining = !plan.reference;
  const Texts environments = headings_of(plan.environments);
  std::string top;
  std::string metrics = "Learner";
  Texts lines = headings_of(plan.learners);
  std::string alignment = "l";
  const bool failures = std::ranges::any_of(analysis.cells, &JobSummary::failed);
  for (std::size_t e = 0; e < plan.environments.size(); ++e) {
    const Ranking ranking(analysis, e);
    if (ranking.columns.empty()) continue;
    constexpr std::array arrows{" $\\downarrow$", " $\\uparrow$", ""};
    alignment += 'r';
    top += " & " + environments[e];
    metrics +=
        " & " + latex_text(ranking.metric.name) + arrows.at(static_cast<std::size_t>(ranking.metric.better));
    for (const RankingRow& row : ranking.rows)
      lines[plan.cells[row.cell].learner] += " & " + entry_of(ranking, row, underlining);
  }
  return fmt::format(
      "% Needs \\usepackage{{booktabs}}. For the caption: means with 95% intervals; the best is in "
      "bold{}.\n{}"
      "\\begin{{tabular}}{{{}}}\n\\toprule\n{} \\\\\n{} \\\\\n\\midrule\n{} "
      "\\\\\n\\bottomrule\n\\end{{tabular}}\n",
      underlining ? ",\n% and those that do not differ significantly from it are underlined" : "",
      failures ? "% A learner with failed runs ranks after all that have none.\n" : "", alignment, top,
      metrics, fmt::join(lines, " \\\\\n"));
}

}  // namespace metahill
