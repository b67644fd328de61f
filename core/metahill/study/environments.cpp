#include "metahill/study/environments.hpp"

#include <set>

#include <fmt/format.h>

#include "metahill/api/registry.hpp"
#include "metahill/study/grammar.hpp"
#include "metahill/study/limits.hpp"

namespace metahill {
namespace {

std::optional<World> world_of(const Block& block, const Parameters& given, Mistakes& mistakes, Cache& cache) {
  const EnvironmentType& type = environment_type(block.type);
  try {
    World world = type.describe(with_defaults(given, type.about.parameters), cache);
    if (world.episodes <= limits::episodes) return world;
    throw InputError(
        fmt::format("a run of it has {} episodes, past the limit of {}", world.episodes, limits::episodes));
  } catch (const ParameterError& error) {
    mistakes.add(block.place_of(error.key), error.what());
  } catch (const InputError& error) {
    mistakes.add(*block.node, error.what());
  }
  return std::nullopt;
}

Evaluation evaluation_in(const Node& node, const Job& job, const ValueReader& reader) {
  Mistakes& mistakes = reader.mistakes;
  const std::size_t before = mistakes.count();
  const Parameters given = reader.section(node, grammar::evaluation());
  const Parameters keys = with_defaults(given, grammar::evaluation());
  Evaluation evaluation{keys.integer("every"), keys.integer("episodes"), {}, keys.integer("every_steps")};
  if (given.values.contains("learns")) evaluation.learns = given.flag("learns");
  const int interval = std::max(evaluation.every, evaluation.every_steps);
  if (interval == 0 && mistakes.count() == before) mistakes.add(node, "`every` or `every_steps` is missing");
  if (interval > 0 && (evaluation.every > 0 ? job.episodes : job.steps) / interval > limits::evaluations) {
    mistakes.add(node, fmt::format("that is past the limit of {} evaluations a run; raise `{}`",
                                   limits::evaluations, evaluation.every > 0 ? "every" : "every_steps"));
  }
  return evaluation;
}

Venue venue_of(const Block& block, const Variant& variant, const Node& study, const ValueReader& reader,
               const Plan& plan) {
  Venue venue{&block,
              {.environment = {block.type, variant.given},
               .episodes = environment_type(block.type).about.episodes,
               .study_seed = plan.seed},
              world_of(block, variant.given, reader.mistakes, *plan.cache)};
  Job& job = venue.job;
  if (variant.length)
    (variant.length->parameter == "steps" ? job.steps : job.episodes) =
        static_cast<int>(std::get<double>(variant.length->value));
  if (venue.world && venue.world->episodes > 0) job.episodes = venue.world->episodes;
  const Node* node = block.node->find("evaluation");
  if (node == nullptr) node = study.find("evaluation");
  if (node != nullptr) job.evaluation = evaluation_in(*node, job, reader);
  return venue;
}

/// The study's own length and evaluation are only defaults, which every environment may have replaced.
void warn_of_replaced_keys(const Draft& draft, const ValueReader& reader) {
  if (draft.environments.empty() || !std::ranges::all_of(draft.environments, &Block::sound)) return;
  for (const Node& key : draft.root.items) {
    const bool is_evaluation = key.key == "evaluation";
    if (!is_evaluation && find_parameter(grammar::length(), key.key) == nullptr) continue;
    const auto takes_it = [&](const Block& block) {
      return is_evaluation ? block.node->find(key.key) == nullptr
                           : std::ranges::count(block.axes, &key, &Axis::node) > 0;
    };
    if (std::ranges::any_of(draft.environments, takes_it)) continue;
    if (is_evaluation) reader.section(key, grammar::evaluation());
    reader.mistakes.warn(key, "every environment has its own, so this has no effect");
  }
}

}  // namespace

std::vector<Venue> expand_environments(const Draft& draft, const ValueReader& reader, Expander& expander,
                                       Plan& plan) {
  std::vector<Venue> venues;
  std::set<std::string> names;
  for (const Block& block : draft.environments) {
    if (!block.sound) continue;
    const auto why = [&](const Axis& axis, const Variant& variant) -> std::string {
      if (!axis.is_length)
        return why_unread(axis, variant, environment_type(block.type).about.parameters, nullptr, block.type);
      const std::optional<World> world = world_of(block, variant.given, reader.mistakes, *plan.cache);
      const bool own = axis.parameter == "episodes" && world && world->episodes > 0;
      const bool agrees =
          own && axis.kind == Axis::Kind::fixed && variant.length->value == Value(1.0 * world->episodes);
      return own && !agrees ? block.type + " sets its own number of episodes" : "";
    };
    for (const Variant& variant : expander.variants_of(block.axes, why)) {
      const Entry& entry = plan.environments.emplace_back(block.entry(variant.swept));
      if (!names.insert(entry.name).second)
        reader.mistakes.add(*block.node, fmt::format("'{}' comes twice", entry.name));
      venues.push_back(venue_of(block, variant, draft.root, reader, plan));
    }
  }
  warn_of_replaced_keys(draft, reader);
  return venues;
}

void prepare_for_tuning(Venue& venue, Mistakes& mistakes, Cache& cache) {
  Component& environment = venue.job.environment;
  environment.parameters =
      with_defaults(environment.parameters, environment_type(environment.type).about.parameters, "tuning");
  venue.world = world_of(*venue.block, environment.parameters, mistakes, cache);
}

}  // namespace metahill
