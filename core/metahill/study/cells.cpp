#include "metahill/study/cells.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "metahill/study/environments.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/identity.hpp"
#include "metahill/study/imported_cells.hpp"
#include "metahill/study/limits.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/study/size.hpp"
#include "metahill/study/tuning.hpp"

namespace metahill {
namespace {

bool runs_on(const Block& learner, const Entry& environment) {
  if (!learner.keys.values.contains("only")) return true;
  return std::ranges::any_of(learner.keys.texts("only"), [&](const std::string& name) {
    return environment.name == name || environment.family == name;
  });
}

/// Those of the form that plays there; if there is none, as after a mistake, those of all its forms.
const std::vector<Parameter>& parameters_on(const Block& learner, const Venue& venue) {
  if (is_imported(learner.type)) return grammar::imported();
  const LearnerType& family = learner_type(learner.type);
  const auto form = venue.world ? family.form_for(venue.world->offer.action.kind) : nullptr;
  return form ? form->about.parameters : family.about.parameters;
}

void judge_defaults(Cell& cell, const Pairing& pairing, const Parameters& given) {
  bool any_given = false;
  for (const Parameter& parameter : pairing.learner->about.parameters) {
    if (!parameter.worth_tuning || !parameter.is_read_with(pairing.job.learner.parameters)) continue;
    cell.tunable = true;
    any_given = any_given || given.values.contains(parameter.name);
  }
  const Texts& tuned_on = learner_type(pairing.job.learner.type).about.tuned_on;
  cell.untuned =
      cell.tunable && !any_given && std::ranges::count(tuned_on, pairing.job.environment.type) == 0;
}

class CellMaker {
 public:
  CellMaker(const Draft& draft, const ValueReader& reader, Plan& plan)
      : draft_(draft), reader_(reader), mistakes_(reader.mistakes), plan_(plan) {}

  void make_all() {
    if (!few_enough_settings(draft_, mistakes_)) return;
    venues_ = expand_environments(draft_, reader_, expander_, plan_);
    for (const Block& learner : draft_.learners) {
      check_environment_names(learner);
      if (learner.sound) expand(learner);
    }
    // A learner that is not expanded on some environment may read its axes only there.
    if (std::ranges::all_of(draft_.environments, &Block::sound)) expander_.report_unread(mistakes_);
    for (std::size_t e = 0; e < venues_.size(); ++e) add_cells_on(e);
    if (draft_.tuning.values.contains("budget") &&
        std::ranges::none_of(plan_.cells, [](const Cell& cell) { return cell.tuning.has_value(); }))
      mistakes_.warn(*draft_.root.find("tuning"),
                     "no learner is tuned; add `tune: all` here or to a learner");
    if (mistakes_.count() == 0) imports_.check_all_are_used();
    if (mistakes_.count() > 0) return;
    complete_rounds();
    for (const Cell& cell : plan_.cells) check_saved_states(cell);
    check_size(plan_, draft_.root, mistakes_);
  }

 private:
  /// One of the plan's learners.
  struct Contender {
    const Block* block;
    std::map<std::size_t, Variant> variants;  ///< by environment, where it runs
  };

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

  /// Its sweep can differ by environment. Points with the same name are one learner.
  void expand(const Block& block) {
    const std::size_t first = contenders_.size();
    bool tuned = false;
    for (std::size_t e = 0; e < venues_.size(); ++e) {
      if (!runs_on(block, plan_.environments[e])) continue;
      for (Variant& variant : variants_on(block, e)) {
        Entry entry = block.entry(variant.swept);
        const auto [place, is_new] = learner_indices_.emplace(entry.name, contenders_.size());
        if (is_new) {
          plan_.learners.push_back(std::move(entry));
          contenders_.push_back({&block});
        }
        tuned = tuned || !variant.tuned.empty();
        if (place->second < first ||
            !contenders_[place->second].variants.emplace(e, std::move(variant)).second)
          mistakes_.add(*block.node, fmt::format("'{}' comes twice", place->first));
      }
    }
    if (!tuned && block.tunes_all && block.keys.values.contains("tune") && contenders_.size() > first)
      mistakes_.add(block.place_of("tune"),
                    block.type + " has no parameter left that is worth tuning here; remove it");
  }

  std::vector<Variant> variants_on(const Block& block, std::size_t environment) {
    const Venue& venue = venues_[environment];
    const std::vector<Parameter>& declared = parameters_on(block, venue);
    const std::size_t before = mistakes_.count();
    std::vector<Axis> axes = block.axes_on(plan_.environments[environment]);
    for (const Axis& general : block.axes) {
      if (std::ranges::count(axes, general.node, &Axis::node) == 0)
        expander_.note(general, "`per_environment` replaces it everywhere");
    }
    for (const Parameter& parameter : declared) {
      const auto given = std::ranges::find(axes, parameter.name, &Axis::parameter);
      if (given != axes.end() && given->automatic) {
        *given = automatic_axis(*given, parameter, block.resolution, reader_);
      } else if (given == axes.end() && block.tunes_all && parameter.worth_tuning) {
        axes.push_back(automatic_axis({Axis::Kind::tune, parameter.name, block.node}, parameter,
                                      block.resolution, reader_));
      }
    }
    check_zips(axes, mistakes_);
    if (mistakes_.count() > before) return {};
    const std::string user = fmt::format("{} on {}", block.type, venue.block->name);
    return expander_.variants_of(axes, [&](const Axis& axis, const Variant& variant) {
      return venue.world ? why_unread(axis, variant, declared, &*venue.world, user) : "";
    });
  }

  void add_cells_on(std::size_t environment) {
    Venue& venue = venues_[environment];
    const auto is_tuned = [&](const Contender& contender) {
      return contender.variants.contains(environment) && !contender.variants.at(environment).tuned.empty();
    };
    if (venue.world && std::ranges::any_of(contenders_, is_tuned))
      prepare_for_tuning(venue, mistakes_, *plan_.cache);
    for (std::size_t l = 0; l < contenders_.size(); ++l) {
      const auto& [block, variants] = contenders_[l];
      Cell& cell = plan_.cells.emplace_back(
          Cell{static_cast<int>(environment), static_cast<int>(l), variants.contains(environment)});
      if (cell.applicable && venue.world) fill(cell, *block, variants.at(environment));
    }
  }

  void fill(Cell& cell, const Block& block, const Variant& variant) try {
    if (is_imported(block.type)) return imports_.fill(cell, block, variant, venues_[cell.environment]);
    const Parameters keys = with_defaults(block.keys, grammar::learner());
    Job wanted = venues_[cell.environment].job;
    wanted.learner = {block.type, variant.given};
    wanted.learns = keys.flag("learns");
    wanted.start_from = keys.text("start_from");
    if (!variant.tuned.empty()) {
      cell.tuning = tuning_of(block, variant, venues_[cell.environment]);
      begin_tuning(cell, wanted, plan_.cache);
      cell.tunable = true;
      return require_direction(cell);
    }
    const Pairing pairing(std::move(wanted), plan_.cache);
    require_storable_state(pairing);
    judge_defaults(cell, pairing, variant.given);
    cell.job = pairing.job;
    identify(cell.job, *plan_.cache);
  } catch (const Misfit& error) {
    mistakes_.add(*block.node, fmt::format("{}; leave that pair out with `only: [...]`", error.what()));
  } catch (const ParameterError& error) {
    mistakes_.add(block.place_of(error.key), error.what());
  } catch (const InputError& error) {
    mistakes_.add(*block.node, error.what());
  }

  [[nodiscard]] Tuning tuning_of(const Block& block, const Variant& variant, const Venue& venue) const {
    const Parameters keys = with_defaults(draft_.tuning, grammar::tuning());
    const std::vector<Parameter>& declared = parameters_on(block, venue);
    const Parameters defaults = with_defaults({}, declared, venue.world->kind);
    Tuning tuning{keys.text("metric"), keys.integer("seeds"), block.budget};
    for (const auto& group : zipped(variant.tuned, Axis::Kind::tune)) {
      std::vector<TunedParameter>& together = tuning.axes.emplace_back();
      for (const Axis* axis : group) {
        const Parameter& parameter = *find_parameter(declared, axis->parameter);
        together.push_back({axis->values, axis->spacing, {}, parameter.range.low, parameter.range.high});
        if (!parameter.is_required) together.back().fallback = defaults.at(parameter.name);
      }
    }
    return tuning;
  }

  void require_direction(const Cell& cell) {
    const std::string& name = cell.tuning->metric;
    for (const Candidate& candidate : cell.tuning->candidates) {
      Texts directed;
      for (const Metric& metric : candidate.trial.metrics) {
        if (metric.better != Better::neither) directed.push_back(metric.name);
      }
      if (std::ranges::count(directed, name) > 0) continue;
      const Node* tuning = draft_.root.find("tuning");
      mistakes_.add(
          {.key = "metric", .line = (tuning != nullptr ? *tuning : draft_.root).line},
          fmt::format("{} cannot be tuned by '{}'; {}", plan_.name_of(cell), name, suggest(name, directed)));
      return;
    }
  }

  /// A part of a round of folds would test only a part of the table.
  void complete_rounds() {
    std::int64_t round = 1;
    for (const Cell& cell : plan_.cells) {
      if (round <= limits::seeds) round = std::lcm(round, cell.job.sampling.round);
    }
    const int asked = with_defaults(draft_.tuning, grammar::tuning()).integer("seeds");
    const auto raised = std::ranges::find_if(
        plan_.cells, [&](const Cell& cell) { return cell.tuning && cell.tuning->seeds > asked; });
    if (raised != plan_.cells.end()) {
      mistakes_.warn({.key = "tuning", .line = draft_.root.line},
                     fmt::format("its seeds on {} are raised from {} to {}, for whole rounds of folds",
                                 plan_.environments[raised->environment].name, asked, raised->tuning->seeds));
    }
    const std::int64_t seeds = in_whole_rounds(plan_.seeds, round);
    if (seeds == plan_.seeds) return;
    const Node* given = draft_.root.find("seeds");
    const Node where{.key = "seeds", .line = (given != nullptr ? *given : draft_.root).line};
    if (seeds > limits::seeds)
      return mistakes_.add(where, fmt::format("whole rounds of folds take {} seeds, past the limit of {}",
                                              seeds, limits::seeds));
    mistakes_.warn(where, fmt::format("raised from {} to {}, so that every fold is tested equally often",
                                      plan_.seeds, seeds));
    plan_.seeds = static_cast<int>(seeds);
  }

  void check_saved_states(const Cell& cell) try {
    if (cell.job.start_from.empty()) return;
    const Pairing pairing(cell.job, plan_.cache);
    for (const Job* job : {&cell.first_job(), &cell.job})
      require_unseen_test_rows(*pairing.start_states, *job, plan_.seeds);
  } catch (const InputError& error) {
    mistakes_.add(contenders_[cell.learner].block->place_of("start_from"), error.what());
  }

  const Draft& draft_;
  const ValueReader& reader_;
  Mistakes& mistakes_;
  Plan& plan_;
  Expander expander_;
  ImportedCells imports_{reader_, plan_};
  std::vector<Venue> venues_;          ///< for each of the plan's environments
  std::vector<Contender> contenders_;  ///< for each of its learners
  std::map<std::string, std::size_t> learner_indices_;
};

}  // namespace

void make_cells(const Draft& draft, const ValueReader& reader, Plan& plan) {
  CellMaker(draft, reader, plan).make_all();
}

}  // namespace metahill
