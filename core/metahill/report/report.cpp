#include "metahill/report/report.hpp"

#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/prose/methods.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/report/charts.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/pictures.hpp"
#include "metahill/report/sweep.hpp"
#include "metahill/report/tables.hpp"
#include "metahill/study/resolved.hpp"
#include "metahill/support/files.hpp"
#include "metahill/support/program.hpp"

namespace metahill {
namespace {

using block::Blocks;
using Options = std::vector<std::pair<std::string, Blocks>>;

/// Takes the first of each list, then the second of each, and so on, until it has `most`.
std::set<int> in_turns(const std::vector<std::vector<int>>& lists, std::size_t most) {
  std::set<int> taken;
  for (std::size_t place = 0; place < most; ++place) {
    for (const std::vector<int>& list : lists) {
      if (place < list.size() && taken.size() < most) taken.insert(list[place]);
    }
  }
  return taken;
}

std::string count_of(std::size_t count, const char* noun) {
  return fmt::format("{} {}{}", fmt::group_digits(count), noun, count == 1 ? "" : "s");
}

Json grid_of(Blocks blocks) {
  std::erase(blocks, Json());
  return block::grid(blocks);
}

class Report {
 public:
  Report(const Analysis& analysis, const std::shared_ptr<Cache>& cache)
      : analysis_(analysis), plan_(analysis.plan), cast_(analysis), pictures_(cast_, cache) {
    for (int e = 0; e < std::ssize(plan_.environments); ++e) {
      if (e == 0 || plan_.environments[e].family != plan_.environments[e - 1].family)
        families_.emplace_back();
      families_.back().push_back(e);
    }
    detailed_ = in_turns(families_, most_detailed);
    draw_portraits();
  }

  [[nodiscard]] Page page() {
    Page page{plan_.title,
              plan_.about,
              {count_of(plan_.learners.size(), "learner"), count_of(plan_.environments.size(), "environment"),
               count_of(plan_.seeds, "seed")}};
    for (int learner = 0; learner < std::ssize(plan_.learners); ++learner)
      page.learners.push_back(cast_.identity(learner));
    if (const std::string note = unfinished_note(analysis_.results); !note.empty())
      page.blocks.push_back(block::text("warning", note));
    if (detailed_.size() < plan_.environments.size()) {
      page.blocks.push_back(
          block::text("warning", fmt::format("{} of {} environments are shown in detail. All are in the "
                                             "table under \"Across environments\".",
                                             detailed_.size(), plan_.environments.size())));
    }
    const auto add = [&](const std::string& id, const std::string& title, const Blocks& blocks) {
      if (!blocks.empty()) page.sections.push_back(block::section(id, title, blocks));
    };
    if (const std::vector<Verdict> verdicts = judge(analysis_); !verdicts.empty())
      add("claims", "Claims", Blocks(1, claims_table(verdicts)));
    for (std::size_t i = 0; i < families_.size(); ++i) {
      const Entry& first = plan_.environments[families_[i][0]];
      add(fmt::format("environment-{}", i + 1), families_[i].size() > 1 ? first.family : first.title,
          family(families_[i]));
    }
    if (plan_.environments.size() > 1)
      add("across", "Across environments", tables_across_environments(cast_));
    if (!plan_.pictures.empty()) add("pictures", "Pictures", Blocks(1, block::grid(pictures_.requested())));
    add("watch", "Watch them learn", portraits());
    add("methods", "Methods", methods());
    return page;
  }

  [[nodiscard]] const std::string& replay_fault() const { return pictures_.fault(); }

 private:
  static constexpr std::size_t most_detailed = 24, most_portraits = 24, most_options = 24;

  [[nodiscard]] Blocks family(const std::vector<int>& environments) const {
    Blocks blocks = sweep_charts(cast_, environment_sweep(cast_, plan_.environments[environments[0]].family));
    if (!blocks.empty()) blocks = Blocks(1, block::grid(blocks));
    Options options;
    for (const int e : environments) {
      if (detailed_.contains(e)) options.emplace_back(label_of(plan_.environments[e].swept), environment(e));
    }
    block::append(blocks, block::choice("Setting", options));
    return blocks;
  }

  [[nodiscard]] Blocks environment(std::size_t index) const {
    const Ranking ranking(analysis_, index);
    const std::vector<int>& cells = ranking.ranked;
    Blocks blocks;
    if (!ranking.sentences.empty())
      blocks.push_back(block::text("lead", cast_.with_labels(ranking.sentences[0])));
    Blocks sweeps;
    for (const Sweep& sweep : learner_sweeps(cast_, cells)) block::append(sweeps, sweep_charts(cast_, sweep));
    if (!sweeps.empty()) blocks.push_back(block::grid(sweeps));
    if (ranking.sentences.size() > 1) {
      const std::string rest = fmt::to_string(fmt::join(std::span(ranking.sentences).subspan(1), " "));
      blocks.push_back(block::text("aside", cast_.with_labels(rest)));
    }

    const std::vector<CurveChart> curves =
        cells.empty() ? std::vector<CurveChart>() : curve_charts(cast_, cells);
    blocks.push_back(grid_of({ranking_table(cast_, ranking), curves.empty() ? Json() : curves[0].chart}));
    blocks.push_back(ranking_notes(cast_, ranking));
    if (!cells.empty()) block::append(blocks, details(ranking, curves));
    if (!cells.empty())
      blocks.push_back(block::fold("All metrics", Blocks(1, metrics_table(cast_, ranking, index))));
    if (const std::string commands = replay_commands(ranking); !commands.empty())
      blocks.push_back(
          block::fold("Replay each learner's worst run", Blocks(1, block::text("code", commands))));
    return blocks;
  }

  [[nodiscard]] Blocks details(const Ranking& ranking, std::span<const CurveChart> curves) const {
    const std::vector<int>& cells = ranking.ranked;
    const bool all_pairs = 2 * ranking.comparisons.size() == cells.size() * (cells.size() - 1);
    Blocks charts(1, distribution_chart(cast_, cells, ranking.metric.name));
    if (all_pairs && cells.size() > 2 && ranking.metric.better != Better::neither)
      charts.push_back(pairs_chart(cast_, cells, ranking.comparisons));
    Texts left_out;
    for (const CurveChart& curve : curves.subspan(std::min<std::size_t>(1, curves.size()))) {
      const CurveChart& first = *std::ranges::find_if(curves, [&](const CurveChart& other) {
        return other.chart.at("series") == curve.chart.at("series");
      });
      const char* kind = curve.evaluation ? "evaluated " : "";
      if (curve.constant) {
        left_out.push_back(fmt::format("{}{}, which is constant", kind, curve.name));
      } else if (&first != &curve) {
        left_out.push_back(fmt::format("{0}{1}, which equals {0}{2}", kind, curve.name, first.name));
      } else {
        charts.push_back(curve.chart);
      }
    }
    charts.push_back(survival_chart(cast_, cells));
    Blocks blocks(1, grid_of(charts));
    if (!left_out.empty())
      blocks.push_back(block::text("aside", fmt::format("Not drawn: {}.", fmt::join(left_out, "; "))));
    if (!ranking.comparisons.empty()) blocks.push_back(differences_table(cast_, ranking));
    const auto tuning = [&](int cell) {
      return plan_.cells[cell].tuning ? sweep_charts(cast_, tuning_sweep(cast_, cell)) : Blocks();
    };
    const auto confusion = [&](int cell) {
      const Json chart = confusion_chart(cast_, cell);
      return Blocks(chart.is_null() ? 0 : 1, chart);
    };
    block::append(blocks, for_each_learner("Tuning", cells, tuning));
    block::append(blocks, for_each_learner("Confusion matrix", cells, confusion));
    return blocks;
  }

  /// A choice among the best learners that have such charts.
  [[nodiscard]] Blocks for_each_learner(const std::string& title, std::span<const int> cells,
                                        const std::function<Blocks(int)>& charts_of) const {
    Options options;
    for (const int cell : cells) {
      const Blocks charts = charts_of(cell);
      if (charts.empty()) continue;
      if (options.size() == most_options)
        return block::choice(fmt::format("{} (of the best {} learners)", title, most_options), options);
      options.emplace_back(cast_.label(cell), Blocks(1, block::grid(charts)));
    }
    return block::choice(title, options);
  }

  /// A run that diverged or failed is the worst. A world that draws nothing can give only a table of steps.
  [[nodiscard]] std::string replay_commands(const Ranking& ranking) const {
    std::string commands;
    for (const RankingRow& row : ranking.leading(most_options)) {
      const Cell& cell = plan_.cells[row.cell];
      if (!cell.applicable || cell.job.imported) continue;
      const Sample& sample = analysis_.sample(row.cell, ranking.metric.name);
      const std::vector<int>& failed = analysis_.cells[row.cell].failed_seeds;
      const bool diverged =
          !failed.empty() && analysis_.results.run(cell, failed[0]).status == Status::diverged;
      if (!diverged && sample.values.empty()) continue;
      const auto [least, most] = std::ranges::minmax_element(sample.values);
      const bool higher = ranking.metric.better == Better::higher;
      commands += fmt::format(
          "metahill replay {} --env={} --learner={} --seed {} --episode {} -o worst.{}\n", folder(),
          shell_word(plan_.environments[cell.environment].name),
          shell_word(plan_.learners[cell.learner].name),
          diverged ? failed[0] : sample.seeds[(higher ? least : most) - sample.values.begin()],
          diverged || higher ? "last" : "longest", drawn_.contains(cell.environment) ? "html" : "csv");
    }
    return commands;
  }

  void draw_portraits() {
    constexpr std::size_t most_on_one = 12;
    std::vector<std::vector<int>> rankings;
    for (const int e : detailed_) {
      std::vector<int>& ranked = rankings.emplace_back(cast_.ranked(e));
      std::erase_if(ranked, [&](int cell) { return plan_.cells[cell].job.imported; });
      all_portrayed_ = all_portrayed_ && ranked.size() <= most_on_one;
      ranked.resize(std::min(ranked.size(), most_on_one));
    }
    const std::set<int> chosen = in_turns(rankings, most_portraits);
    const std::vector<int> cells(chosen.begin(), chosen.end());
    std::vector<Pictures::OfCell> made = pictures_.of_cells(cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const int e = plan_.cells[cells[i]].environment;
      if (!made[i].players.empty()) drawn_.insert(e);
      Blocks& blocks = made[i].players;
      if (!made[i].knowledge.empty()) blocks.push_back(block::grid(made[i].knowledge));
      if (!blocks.empty()) portraits_[e].emplace_back(cast_.label(cells[i]), std::move(blocks));
    }
    for (const std::vector<int>& ranked : rankings)
      all_portrayed_ =
          all_portrayed_ && std::ranges::all_of(ranked, [&](int cell) { return chosen.contains(cell); });
  }

  [[nodiscard]] Blocks portraits() const {
    Options environments;
    for (const auto& [e, learners] : portraits_)
      environments.emplace_back(plan_.environments[e].title, block::choice("Learner", learners));
    Blocks blocks = block::choice("Environment", environments);
    if (!blocks.empty() && !all_portrayed_)
      blocks.insert(
          blocks.begin(),
          block::text(
              "aside",
              "Only the best learners of each environment are here; `metahill replay` shows any run."));
    return blocks;
  }

  [[nodiscard]] Blocks methods() const {
    constexpr std::size_t most_yaml = 500'000;
    std::string yaml = resolved_yaml(plan_, Tuned::winners);
    if (yaml.size() > most_yaml) yaml = yaml.substr(0, yaml.rfind('\n', most_yaml)) + "\n# ... cut short\n";
    const std::string commands = fmt::format(
        "metahill export {0} --table summary   # or runs, curves, comparisons, ...\n"
        "metahill export {0} --format latex    # learners by environments, for LaTeX\n"
        "metahill export {0} --study grids     # the study above, with its tuning grids\n"
        "metahill figure {0} --env={1} -o curve.pdf\n",
        folder(), shell_word(plan_.environments[0].name));
    return {block::text("paragraph", methods_paragraph(analysis_)),
            block::fold("The study, with every default filled in", Blocks(1, block::text("code", yaml))),
            block::fold("These numbers and figures as files", Blocks(1, block::text("code", commands)))};
  }

  [[nodiscard]] std::string folder() const { return shell_word(analysis_.results.address()); }

  const Analysis& analysis_;
  const Plan& plan_;
  Cast cast_;
  Pictures pictures_;
  std::vector<std::vector<int>> families_;  ///< the environments that one entry of the study sweeps
  std::set<int> detailed_, drawn_;          ///< the environments that have a section, and a player
  std::map<int, Options> portraits_;        ///< by environment
  bool all_portrayed_ = true;
};

}  // namespace

WrittenReport write_report(const Analysis& analysis, const std::shared_ptr<Cache>& cache) {
  Report report(analysis, cache);
  const Page page = report.page();
  std::filesystem::path path = analysis.results.report_path();
  if (!report.replay_fault().empty() && exists(path))
    path.replace_filename(path.stem().string() + "-without-replays.html");
  write_file(path, page.html());
  return {path, report.replay_fault()};
}

}  // namespace metahill
