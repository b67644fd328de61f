#include "metahill/prose/notes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/sentences.hpp"
#include "metahill/prose/tuning_notes.hpp"
#include "metahill/stats/setbacks.hpp"

namespace metahill {
namespace {

/// The text holds no figure of one learner's, so that learners can share it.
struct Remark {
  std::string text, detail;
};

/// Gathers the remarks on one cell.
class Remarks {
 public:
  Remarks(const Analysis& analysis, int cell)
      : analysis_(analysis),
        cell_(cell),
        job_(analysis.plan.cells[cell].job),
        summary_(analysis.cells[cell]) {
    failures();
    stuck_runs();
    time_outs();
    setbacks();
    shortfalls();
    majority();
    if (const std::optional<Tuning>& tuning = analysis.plan.cells[cell].tuning) {
      for (const std::string& note : tuning_notes(*tuning)) all.push_back({note});
    }
    circumstances();
  }

  std::vector<Remark> all;

 private:
  [[nodiscard]] const Metric& headline() const { return *job_.metric(job_.headline); }
  [[nodiscard]] std::string of_runs(std::ptrdiff_t count) const {
    return fmt::format("{} of {} runs", count, summary_.runs);
  }

  void failures() {
    if (summary_.failed == 0) return;
    all.push_back({"Runs diverged or failed, and the figures are of the others only.",
                   fmt::format("{}; {}{}", of_runs(summary_.failed), fmt::join(summary_.failures, "; "),
                               summary_.failed > std::ssize(summary_.failures) ? "; ..." : "")});
  }

  void stuck_runs() {
    std::vector<double> values = analysis_.sample(cell_, job_.headline).values;
    if (headline().better != Better::lower || values.size() < 5) return;
    std::ranges::sort(values, std::greater());
    const double others = mean(std::span(values).subspan((values.size() + 9) / 10));
    if (values.back() <= 0 || mean(values) < 1.5 * others) return;
    all.push_back(
        {"A few stuck runs dominate the mean.", fmt::format("median {}; mean {} without the worst tenth",
                                                            rounded(median(values)), rounded(others))});
  }

  void time_outs() {
    if (job_.imported || headline().series != "steps" || headline().better != Better::lower) return;
    const auto rate = std::ranges::find(job_.metrics, "timeout", &Metric::series);
    if (rate != job_.metrics.end() && analysis_.mean(cell_, rate->name).value == 0) return;
    Metric in_window = headline();
    in_window.series = "timeout";
    const Metric in_all{.from = Metric::From::mean, .series = "timeout"};
    std::vector<double> window_rates;
    std::vector<double> all_rates;
    for_each_ok_run(analysis_.results, job_, Detail::episodes, [&](const Run& run) {
      window_rates.push_back(reduce(job_, run, in_window));
      all_rates.push_back(reduce(job_, run, in_all));
    });
    const double limit = job_.environment.parameters.real("max_steps");
    if (!(mean(window_rates) * limit >= 0.05 * analysis_.mean(cell_, job_.headline).value)) return;
    std::string detail = fmt::format("{}% of all episodes", rounded(100 * mean(all_rates), 2));
    if (in_window.from != in_all.from)
      detail += fmt::format(", {}% of those in {}", rounded(100 * mean(window_rates), 2), job_.headline);
    all.push_back(
        {fmt::format("An episode that timed out counts as {} steps{}, so the figures are lower bounds, "
                     "and the rank may rest on the time-out.",
                     limit, job_.steps > 0 ? " (fewer, if it was stuck when the budget ended)" : ""),
         detail});
  }

  void setbacks() {
    const std::string unit = job_.steps > 0 ? "step" : job_.episode_noun;
    if (const auto live = setback_in_training(analysis_, cell_)) {
      const auto [first, last] = live->when;
      const std::string when =
          first == last ? fmt::format("{} {}", unit, first) : fmt::format("{}s {}-{}", unit, first, last);
      all.push_back(
          {"It gets worse with training.", fmt::format("{} {} in {}, but {} in the last fifth", live->name,
                                                       rounded(live->before), when, rounded(live->after))});
    }
    if (const auto copies = setback_in_evaluations(analysis_, cell_)) {
      all.push_back({"Its evaluated copies get worse with training.",
                     fmt::format("{} {} after {} {}s, but {} at the end", copies->name,
                                 rounded(copies->before), copies->when.first, unit, rounded(copies->after))});
    }
    if (const auto copy = setback_of_copy(analysis_, cell_)) {
      all.push_back({job_.evaluation.learns.value_or(false)
                         ? "It does much worse in evaluation than in training."
                         : "It does much worse frozen than live, so its rank overstates what it has learned.",
                     fmt::format("{} against {}", rounded(copy->after), rounded(copy->before))});
    }
  }

  void shortfalls() {
    if (job_.learns && job_.start_from.empty() && summary_.never_updated > 0) {
      all.push_back({fmt::format("It first learns after {} steps, so runs that ended sooner learned nothing.",
                                 fmt::group_digits(job_.first_update)),
                     of_runs(summary_.never_updated)});
    }
    for (const Metric& metric : job_.metrics) {
      const auto short_of_one = std::ranges::count_if(analysis_.sample(cell_, metric.name).values,
                                                      [](double value) { return value < 1; });
      if (!metric.shortfall.empty() && short_of_one > 0)
        all.push_back({fmt::format("Runs {}.", metric.shortfall), of_runs(short_of_one)});
    }
  }

  void majority() {
    if (job_.told.empty() || job_.metric("majority_rate") == nullptr) return;
    const double rate = analysis_.mean(cell_, "majority_rate").value;
    if (analysis_.mean(cell_, job_.headline).value <= rate + 1e-9)
      all.push_back(
          {"It is no better than always naming the commonest class.", "majority_rate " + rounded(rate)});
  }

  void circumstances() {
    if (analysis_.plan.cells[cell_].untuned)
      all.push_back({"Untuned: the defaults were chosen for another world."});
    if (!job_.learns) all.push_back({"Learning is switched off."});
    for (const std::string& caveat : job_.caveats) all.push_back({caveat});
    if (job_.imported)
      all.push_back({"Imported from another tool, so its runs are not paired with the others'."});
    if (!job_.shared.empty() && job_.groups == 1)
      all.push_back(
          {fmt::format("All runs share one {0}, so the intervals hold only for that {0}.", job_.shared)});
  }

  const Analysis& analysis_;
  int cell_;
  const Job& job_;
  const JobSummary& summary_;
};

}  // namespace

std::string Note::who(const std::function<std::string(int)>& name_of) const {
  const auto like_the_first = [&](const Subject& subject) { return subject.detail == subjects[0].detail; };
  const auto with_detail = [](const std::string& name, const std::string& detail) {
    return detail.empty() ? name : fmt::format("{} ({})", name, detail);
  };
  const bool alike = std::ranges::all_of(subjects, like_the_first);
  Texts names;
  for (const auto& [cell, detail] : subjects)
    names.push_back(with_detail(name_of(cell), alike ? "" : detail));
  if (!alike) return some_of(names, ", ");
  const std::string& detail = subjects[0].detail;
  return with_detail(of_all ? "all learners" : some_of(names, ", "),
                     detail.empty() || subjects.size() == 1 ? detail : "each " + detail);
}

std::vector<Note> notes_on(const Analysis& analysis, std::span<const RankingRow> rows) {
  std::vector<Note> notes;
  for (const RankingRow& row : rows) {
    if (!row.applicable) continue;
    Remarks remarks(analysis, row.cell);
    for (auto& [text, detail] : remarks.all) {
      auto note = std::ranges::find(notes, text, &Note::text);
      if (note == notes.end()) note = notes.insert(note, {text});
      note->subjects.push_back({row.cell, std::move(detail)});
    }
  }
  const auto learners = std::ranges::count_if(rows, &RankingRow::applicable);
  for (Note& note : notes) note.of_all = learners > 1 && std::ssize(note.subjects) == learners;
  return notes;
}

std::string notes_text(const Analysis& analysis, int cell) {
  if (!analysis.plan.cells[cell].applicable) return "not applicable";
  const Remarks remarks(analysis, cell);
  Texts sentences;
  for (const auto& [text, detail] : remarks.all)
    sentences.push_back(detail.empty() ? text : fmt::format("{} ({})", text, detail));
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string unfinished_note(const Results& results) {
  const std::int64_t missing = results.missing_runs();
  if (missing == 0) return "";
  const Shard shard = results.shard();
  return fmt::format(
      "The study is unfinished: {} runs are missing or damaged. {}", fmt::group_digits(missing),
      shard.count > 1
          ? fmt::format("This is shard {} of {}; `metahill merge` joins them.", shard.index, shard.count)
          : "Unless it is still running, repeat `metahill run`.");
}

}  // namespace metahill
