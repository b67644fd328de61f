#include "metahill/study/pairing.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"
#include "metahill/study/grammar.hpp"

namespace metahill {
namespace {

void require_channels(const Pairing& pairing, Channels needed) {
  const Channels offered = pairing.world.offer.channels;
  if ((needed - offered).empty()) return;
  throw Misfit(fmt::format("{} needs the channel '{}', but {} offers only: {}", pairing.job.learner.type,
                           fmt::join((needed - offered).names(), "' and '"), pairing.job.environment.type,
                           fmt::join(offered.names(), ", ")));
}

std::shared_ptr<const LearnerFactory> fitting_form(const Pairing& pairing, const LearnerType& type) {
  const Offer& offer = pairing.world.offer;
  if (auto form = type.form_for(offer.action.kind)) return form;
  throw Misfit(fmt::format("{} takes {} as its action, which {} cannot give", pairing.job.environment.type,
                           name_of(offer.action.kind), pairing.job.learner.type));
}

/// The form's own parameters, as given: those of the family's other forms are dropped.
Parameters parameters_of_form(const Pairing& pairing, const LearnerType& family) {
  const AboutLearner& form = pairing.learner->about;
  Parameters given = pairing.job.learner.parameters;
  for (const Parameter& any_form : family.about.parameters) {
    const auto own = std::ranges::find(form.parameters, any_form.name, &Parameter::name);
    if (own == form.parameters.end()) given.values.erase(any_form.name);
    if (!given.values.contains(any_form.name) || family.forms.size() == 1) continue;
    const Value& value = given.at(own->name);
    const double* number = std::get_if<double>(&value);
    if (number != nullptr && (*number < own->range.low || *number > own->range.high))
      throw ParameterError(
          own->name, fmt::format("on {} it takes {} to {}", form.form, own->range.low, own->range.high));
    if (own->type == Parameter::Type::choice && std::ranges::count(own->choices, to_text(value)) == 0)
      throw ParameterError(own->name,
                           fmt::format("on {}, {}", form.form, suggest(to_text(value), own->choices)));
  }
  return given;
}

void settle_budget(Job& job, const World& world) {
  if (job.steps > 0 && world.episodes > 0)
    throw ParameterError("steps", fmt::format("{} sets its own number of episodes", job.environment.type));
  if (job.steps > 0 && job.evaluation.every > 0)
    throw ParameterError("evaluation", "with a budget of `steps`, write `every_steps` in place of `every`");
  if (job.steps == 0 && job.evaluation.every_steps > 0)
    throw ParameterError("evaluation",
                         "`every_steps` needs a budget of `steps`; with `episodes`, write `every`");
  if (job.steps > 0) job.episodes = job.steps;
  if (world.episodes > 0) job.episodes = world.episodes;
}

Offer restricted(Offer offer, Channels told) {
  offer.channels = told;
  if (!told.has(Channel::senses)) {
    offer.senses.clear();
    offer.sense_ranges.clear();
  }
  if (!told.has(Channel::cue)) {
    offer.goals.clear();
    offer.goal_parts.clear();
    offer.cue_size = 0;
  }
  if (!told.has(Channel::body)) offer.body = {};
  if (!told.has(Channel::successors)) offer.moves.clear();
  return offer;
}

bool measures_return(const std::vector<Metric>& metrics) {
  return std::ranges::count(metrics, "return", &Metric::series) > 0;
}

/// A world that ranks by something else sums its reward only for a learner that takes it, which saves the
/// others the time.
std::vector<Metric> all_metrics(const Pairing& pairing) {
  std::vector<Metric> metrics = pairing.world.metrics;
  const auto append = [&](const std::vector<Metric>& more) {
    metrics.insert(metrics.end(), more.begin(), more.end());
  };
  if (pairing.needs.channels.has(Channel::reward) && !measures_return(metrics)) append(return_metrics());
  std::vector<Metric> evaluated;
  for (Metric& metric : metrics) {
    bound_by(pairing.world, metric);
    if (metric.from != Metric::From::mean) continue;
    evaluated.push_back({"evaluated_" + metric.name, metric.meaning + ", in the last evaluation",
                         metric.better, Metric::From::evaluation, metric.name, metric.least, metric.most});
  }
  append(pairing.needs.metrics);
  if (pairing.job.evaluation.wanted() && pairing.job.evaluation.episodes > 0) append(evaluated);
  return metrics;
}

Texts all_series(const Pairing& pairing) {
  Texts series = pairing.world.series;
  if (pairing.sums_return()) series.emplace_back("return");
  for (const std::string& name : pairing.needs.series) {
    constexpr std::array reserved{"environment", "learner", "seed",  "episode", "steps",
                                  "outcome",     "timeout", "score", "return"};
    if (std::ranges::count(series, name) + std::ranges::count(reserved, name) > 0)
      throw InputError(
          fmt::format("{} logs a series '{}', but that name is taken", pairing.job.learner.type, name));
    series.push_back(name);
  }
  return series;
}

Texts channels_told(const Needs& needs) {
  Texts told = needs.channels.names();
  if (needs.teacher_first)
    std::ranges::replace(told, std::string("teacher"), std::string("teacher before acting"));
  return told;
}

void settle_learner(Pairing& pairing, const Parameters& given, const std::string& presets) {
  pairing.job.learner.parameters = with_defaults(given, pairing.learner->about.parameters, presets);
  pairing.needs = pairing.learner->needs(pairing.job.learner.parameters, pairing.world.offer);
  require_channels(pairing, pairing.needs.channels);
  if (!pairing.world.senses_may_be_empty) pairing.needs.state_alone = false;
  pairing.offer = restricted(pairing.world.offer, pairing.needs.channels);
}

/// Where a learner's presets have since changed the shape of its state, it keeps the earlier ones under
/// `saved_presets`, for the states that fit only those.
std::shared_ptr<const SavedStates> fitting_states(Pairing& pairing, const Parameters& given) try {
  const std::string& path = pairing.job.start_from;
  auto states = pairing.cache->prepare<SavedStates>(path, [&] { return read_states(path); });
  const std::string earlier = grammar::saved_presets + pairing.world.kind;
  const auto has_earlier = [&](const Parameter& parameter) { return parameter.presets.contains(earlier); };
  for (const std::string& presets : {earlier, pairing.world.kind}) {
    if (std::ranges::any_of(pairing.learner->about.parameters, has_earlier) &&
        field_sizes(pairing) != states->fields)
      settle_learner(pairing, given, presets);
  }
  require_fit(*states, pairing);
  return states;
} catch (const InputError& error) {
  throw ParameterError("start_from", error.what());
}

}  // namespace

void bound_by(const World& world, Metric& metric) {
  if (metric.series == "steps") metric.most = std::min<double>(metric.most, world.max_steps);
  if (metric.series != "return") return;
  metric.least = std::max(metric.least, world.returns.low);
  metric.most = std::min(metric.most, world.returns.high);
}

bool is_disturbed(const EnvironmentType& type, const Parameters& parameters, const World& world) {
  const Action& action = world.offer.action;
  bool disturbed = false;
  for (const char* key : {"sensor_noise", "action_noise", "delay"}) {
    if (!type.about.control || parameters.real(key) == 0) continue;
    if (!action.bounded() && action.kind != ActionKind::choice)
      throw ParameterError(key, fmt::format("it is for control worlds, and {} takes {}", type.about.name,
                                            name_of(action.kind)));
    disturbed = true;
  }
  return disturbed;
}

bool Pairing::sums_return() const {
  return world.offer.channels.has(Channel::reward) &&
         (measures_return(job.metrics) || world.curve == "return");
}

Pairing::Pairing(Job wanted, std::shared_ptr<Cache> shared)
    : job(std::move(wanted)), cache(shared ? std::move(shared) : std::make_shared<Cache>()) {
  const EnvironmentType& place = environment_type(job.environment.type);
  const LearnerType& family = learner_type(job.learner.type);
  environment = place.factory;
  job.environment.parameters = with_defaults(job.environment.parameters, place.about.parameters);
  world = place.describe(job.environment.parameters, *cache);
  job.environment.parameters.values["max_steps"] = static_cast<double>(world.max_steps);
  disturbed = is_disturbed(place, job.environment.parameters, world);

  learner = fitting_form(*this, family);
  const Parameters given = parameters_of_form(*this, family);
  settle_learner(*this, given, world.kind);
  if (!job.start_from.empty()) start_states = fitting_states(*this, given);

  settle_budget(job, world);
  if (!job.evaluation.learns) job.evaluation.learns = job.learns && learner->about.searches_by_learning;
  job.form = learner->about.form;
  job.told = channels_told(needs);
  job.practice = needs.practice;
  job.first_update = needs.first_update;
  job.groups = needs.groups;
  job.shared = needs.shared;
  job.sampling = world.sampling;
  job.classes = offer.action.kind == ActionKind::label ? offer.action.names : Texts();
  const auto hiding = [](const auto& type) {
    return type.hides_built_in
               ? fmt::format("This {} is the plug-in's, not the built-in of that name.", type.about.name)
               : "";
  };
  job.caveats = {hiding(place), hiding(family), world.caveat, needs.caveat};
  job.tested_alike = world.other_test.empty();
  if (job.evaluation.wanted()) job.caveats.push_back(world.other_test);
  std::erase(job.caveats, "");
  if (start_states) {
    job.caveats.push_back(
        fmt::format("It starts from what {} run(s) of {} learned on {}; that training is not counted here.",
                    start_states->runs.size(), start_states->learner, start_states->environment));
    if (!world.sampling.tested_on.empty() && world.sampling.tested_on != start_states->trained_on)
      job.caveats.back() += " If it met rows that are held out here, their accuracy is too high.";
  }
  job.metrics = all_metrics(*this);
  job.series = all_series(*this);
  job.headline = world.headline;
  job.aside = world.aside;
  job.curve = world.curve;
  job.episode_noun = world.episode_noun;
}

}  // namespace metahill
