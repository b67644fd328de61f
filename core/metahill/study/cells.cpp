#include "metahill/study/cells.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "metahill/study/grammar.hpp"
#include "metahill/study/identity.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/pairing.hpp"

namespace metahill {
namespace {

void assign(Parameters& parameters, const std::vector<Setting>& settings) {
  for (const Setting& setting : settings) parameters.values[setting.parameter] = setting.value;
}

Component component_of(const Entry& entry, const std::vector<Axis>& axes) {
  Component component{entry.type};
  assign(component.parameters, grid(axes, Axis::Kind::fixed).front());
  assign(component.parameters, entry.swept);
  return component;
}

bool is_called(const Entry& entry, const std::string& name) {
  return entry.name == name || entry.family == name;
}

bool runs_on_others_defaults(const Job& wanted) {
  const AboutLearner& about = learner_type(wanted.learner.type).about;
  bool tunable = false;
  for (const Parameter& parameter : about.parameters) {
    if (parameter.worth_tuning && wanted.learner.parameters.values.contains(parameter.name)) return false;
    tunable = tunable || parameter.worth_tuning;
  }
  return tunable && std::ranges::count(about.tuned_on, wanted.environment.type) == 0;
}

class CellMaker {
 public:
  CellMaker(const Draft& draft, const ValueReader& reader, Plan& plan)
      : draft_(draft), reader_(reader), mistakes_(reader.mistakes), plan_(plan) {}

  void make_all() {
    if (!within_limits()) return;
    const std::vector<const Block*> environments = expand(draft_.environments, plan_.environments);
    const std::vector<const Block*> learners = expand(draft_.learners, plan_.learners);
    for (const Block& learner : draft_.learners) check_environment_names(learner);
    for (std::size_t e = 0; e < environments.size(); ++e) {
      const std::optional<Job> job = job_on(*environments[e], plan_.environments[e]);
      for (std::size_t l = 0; l < learners.size(); ++l) {
        Cell& cell = plan_.cells.emplace_back(Cell{static_cast<int>(e), static_cast<int>(l)});
        if (job) fill(cell, *job, *learners[l]);
      }
    }
  }

 private:
  /// Counts before anything is expanded, and generously: as if `only` left nothing out.
  bool within_limits() {
    double settings = 0;
    double runs = 0;
    for (const Block& learner : draft_.learners) {
      const double entries = grid_size(learner.axes, Axis::Kind::sweep);
      double candidates = grid_size(learner.axes, Axis::Kind::tune);
      for (const auto& special : learner.per_environment) {
        candidates = std::max(candidates, grid_size(learner.axes_on({special.first}), Axis::Kind::tune));
      }
      settings += entries * candidates;
      runs += entries * (plan_.seeds + (candidates > 1 ? candidates * draft_.tuning.integer("seeds") : 0));
    }
    double worlds = 0;
    double episodes = 0;
    for (const Block& environment : draft_.environments) {
      if (!environment.sound) continue;
      worlds += grid_size(environment.axes, Axis::Kind::sweep);
      episodes += grid_size(environment.axes, Axis::Kind::sweep) * runs * episodes_of(environment);
    }
    const auto within = [&](double count, double limit, const char* what) {
      if (count <= limit) return true;
      mistakes_.add(draft_.root,
                    fmt::format("the study has {:.0f} {}, past the limit of {:.0f}; shrink a sweep, "
                                "`seeds` or `episodes`, or split it",
                                count, what, limit));
      return false;
    };
    return within(std::max(worlds, 1.0) * std::max(settings, 1.0), limits::settings, "settings") &&
           within(worlds * runs, limits::runs, "runs") && within(episodes, limits::all_episodes, "episodes");
  }

  std::vector<const Block*> expand(const std::vector<Block>& blocks, std::vector<Entry>& entries) {
    std::vector<const Block*> origins;
    std::set<std::string> names;
    for (const Block& block : blocks) {
      if (!block.sound) continue;
      for (std::vector<Setting>& point : grid(block.axes, Axis::Kind::sweep)) {
        const Entry& entry = entries.emplace_back(block.entry(std::move(point)));
        origins.push_back(&block);
        if (!names.insert(entry.name).second)
          mistakes_.add(*block.node, fmt::format("'{}' comes twice", entry.name));
      }
    }
    return origins;
  }

  void check_environment_names(const Block& learner) {
    Texts known;
    for (const Block& environment : draft_.environments) known.push_back(environment.name);
    const auto check = [&](const Node& where, const std::string& name) {
      if (std::ranges::count(known, name) + std::ranges::count(plan_.environments, name, &Entry::name) > 0)
        return;
      mistakes_.add(where, fmt::format("the study has no environment '{}'; {}", name, suggest(name, known)));
    };
    if (learner.keys.values.contains("only")) {
      if (learner.keys.texts("only").empty())
        mistakes_.add(learner.place_of("only"), "name at least one environment");
      for (const std::string& name : learner.keys.texts("only")) check(learner.place_of("only"), name);
    }
    for (const auto& special : learner.per_environment) {
      check({.key = "per_environment",
             .line = learner.node->find("per_environment")->find(special.first)->line},
            special.first);
    }
  }

  /// The environment's own budget, or else the study's; null if neither gives one.
  [[nodiscard]] const Parameters* budget_of(const Block& environment) const {
    for (const Parameters* keys : {&environment.keys, &draft_.keys}) {
      if (keys->values.contains("episodes") || keys->values.contains("steps")) return keys;
    }
    return nullptr;
  }

  [[nodiscard]] int episodes_of(const Block& environment) const {
    const Parameters* budget = budget_of(environment);
    return budget != nullptr && budget->values.contains("episodes")
               ? budget->integer("episodes")
               : environment_type(environment.type).about.episodes;
  }

  Evaluation evaluation_in(const Node& node, const Job& job) {
    const std::size_t before = mistakes_.count();
    const Parameters given = reader_.section(node, grammar::evaluation());
    const Parameters keys = with_defaults(given, grammar::evaluation());
    Evaluation evaluation{keys.integer("every"), keys.integer("episodes"), {}, keys.integer("every_steps")};
    if (given.values.contains("learns")) evaluation.learns = given.flag("learns");
    const int interval = std::max(evaluation.every, evaluation.every_steps);
    if (interval == 0 && mistakes_.count() == before)
      mistakes_.add(node, "`every` or `every_steps` is missing");
    if (interval > 0 && (evaluation.every > 0 ? job.episodes : job.steps) / interval > limits::evaluations) {
      mistakes_.add(node, fmt::format("that is past the limit of {} evaluations a run; raise `{}`",
                                      limits::evaluations, evaluation.every > 0 ? "every" : "every_steps"));
    }
    return evaluation;
  }

  /// The part of a job that all learners on this environment share.
  std::optional<Job> job_on(const Block& block, const Entry& entry) {
    Job job{.environment = component_of(entry, block.axes),
            .episodes = episodes_of(block),
            .study_seed = plan_.seed};
    if (const Parameters* budget = budget_of(block); budget != nullptr && budget->values.contains("steps")) {
      job.steps = budget->integer("steps");
      if (budget->values.contains("episodes")) {
        mistakes_.add(*(budget == &block.keys ? *block.node : draft_.root).find("steps"),
                      "give a budget of `steps` or of `episodes`, not both");
      }
    }
    const Node* node = block.node->find("evaluation");
    if (node == nullptr) node = draft_.root.find("evaluation");
    if (node != nullptr) job.evaluation = evaluation_in(*node, job);
    const EnvironmentType& type = environment_type(entry.type);
    try {
      std::ignore =
          type.describe(with_defaults(job.environment.parameters, type.about.parameters), *plan_.cache);
      return job;
    } catch (const ParameterError& error) {
      mistakes_.add(block.place_of(error.key), error.what());
    } catch (const InputError& error) {
      mistakes_.add(*block.node, error.what());
    }
    return std::nullopt;
  }

  void fill(Cell& cell, Job wanted, const Block& block) try {
    const Entry& environment = plan_.environments[cell.environment];
    const Parameters keys = with_defaults(block.keys, grammar::learner());
    const Texts& only = keys.texts("only");
    cell.applicable = only.empty() || std::ranges::any_of(only, [&](const auto& name) {
                        return is_called(environment, name);
                      });
    if (!cell.applicable) return;

    const std::vector<Axis> axes = block.axes_on(environment);
    const std::size_t before = mistakes_.count();
    check_zips(axes, mistakes_);
    if (mistakes_.count() > before) return;
    wanted.learner = component_of(plan_.learners[cell.learner], axes);
    wanted.learns = keys.flag("learns");
    wanted.start_from = keys.text("start_from");
    if (std::ranges::count(axes, Axis::Kind::tune, &Axis::kind) > 0) return fill_tuned(cell, wanted, axes);
    cell.untuned = runs_on_others_defaults(wanted);
    cell.job = completed(std::move(wanted));
  } catch (const Misfit& error) {
    mistakes_.add(*block.node, fmt::format("{}; leave that pair out with `only: [...]`", error.what()));
  } catch (const ParameterError& error) {
    mistakes_.add(block.place_of(error.key), error.what());
  } catch (const InputError& error) {
    mistakes_.add(*block.node, error.what());
  }

  void fill_tuned(Cell& cell, Job wanted, const std::vector<Axis>& axes) {
    Tuning& tuning =
        cell.tuning.emplace(Tuning{draft_.tuning.text("metric"), draft_.tuning.integer("seeds")});
    for (std::vector<Setting>& point : grid(axes, Axis::Kind::tune)) {
      assign(wanted.learner.parameters, point);
      Candidate& candidate = tuning.candidates.emplace_back(Candidate{std::move(point)});
      candidate.trial = candidate.reported = completed(wanted);
      candidate.trial.tuning = true;
      identify(candidate.trial, *plan_.cache);
      if (tuning.metric.empty()) tuning.metric = candidate.trial.headline;
      require_direction(candidate.trial, tuning.metric, cell);
    }
    cell.job = tuning.candidates.front().reported;
    cell.job.key.clear();
  }

  void require_direction(const Job& job, const std::string& name, const Cell& cell) {
    Texts directed;
    for (const Metric& metric : job.metrics) {
      if (metric.better != Better::neither) directed.push_back(metric.name);
    }
    if (std::ranges::count(directed, name) > 0) return;
    const Node* tuning = draft_.root.find("tuning");
    mistakes_.add(
        {.key = "metric", .line = (tuning != nullptr ? *tuning : draft_.root).line},
        fmt::format("{} cannot be tuned by '{}'; {}", plan_.name_of(cell), name, suggest(name, directed)));
  }

  Job completed(Job wanted) {
    Job job = Pairing(std::move(wanted), plan_.cache).job;
    identify(job, *plan_.cache);
    return job;
  }

  const Draft& draft_;
  const ValueReader& reader_;
  Mistakes& mistakes_;
  Plan& plan_;
};

}  // namespace

void make_cells(const Draft& draft, const ValueReader& reader, Plan& plan) {
  CellMaker(draft, reader, plan).make_all();
}

}  // namespace metahill
