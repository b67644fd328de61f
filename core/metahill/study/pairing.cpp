#include "metahill/study/pairing.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "metahill/api/cache.hpp"

namespace metahill {
namespace {

void require_fit(const Pairing& pairing) {
  const std::string& learner = pairing.job.learner.type;
  const std::string& environment = pairing.job.environment.type;
  const Offer& offer = pairing.world.offer;
  const Channels missing = pairing.needs.channels - offer.channels;
  if (!missing.empty()) {
    throw Misfit(fmt::format("{} needs the channel '{}', but {} offers only: {}", learner,
                             fmt::join(missing.names(), "' and '"), environment,
                             fmt::join(offer.channels.names(), ", ")));
  }
  if (std::ranges::count(pairing.learner->about.actions, offer.action.kind) == 0) {
    throw Misfit(fmt::format("{} takes {} as its action, which {} cannot give", environment,
                             name_of(offer.action.kind), learner));
  }
}

Offer restricted(Offer offer, Channels told) {
  offer.channels = told;
  if (!told.has(Channel::senses)) offer.senses.clear();
  if (!told.has(Channel::cue)) {
    offer.goals.clear();
    offer.cue_size = 0;
  }
  if (!told.has(Channel::body)) offer.body = {};
  if (!told.has(Channel::successors)) offer.moves.clear();
  return offer;
}

std::vector<Metric> all_metrics(const Pairing& pairing) {
  std::vector<Metric> metrics = pairing.world.metrics;
  metrics.insert(metrics.end(), pairing.needs.metrics.begin(), pairing.needs.metrics.end());
  if (pairing.job.evaluation.every == 0 || pairing.job.evaluation.episodes == 0) return metrics;
  for (const Metric& metric : pairing.world.metrics) {
    if (metric.from != Metric::From::mean) continue;
    metrics.push_back({"evaluated_" + metric.name, metric.meaning + ", in the last evaluation", metric.better,
                       Metric::From::evaluation, metric.name, metric.least, metric.most});
  }
  return metrics;
}

std::shared_ptr<const SavedStates> fitting_states(const Pairing& pairing) try {
  const std::string& path = pairing.job.start_from;
  auto states = pairing.cache->prepare<SavedStates>(path, [&] { return read_states(path); });
  require_fit(*states, pairing);
  return states;
} catch (const InputError& error) {
  throw ParameterError("start_from", error.what());
}

}  // namespace

Pairing::Pairing(Job wanted, std::shared_ptr<Cache> shared)
    : job(std::move(wanted)),
      cache(shared ? std::move(shared) : std::make_shared<Cache>()),
      environment(&environment_type(job.environment.type)),
      learner(&learner_type(job.learner.type)) {
  job.environment.parameters = with_defaults(job.environment.parameters, environment->about.parameters);
  world = environment->describe(job.environment.parameters, *cache);
  job.learner.parameters = with_defaults(job.learner.parameters, learner->about.parameters, world.kind);
  needs = learner->needs(job.learner.parameters, world.offer);
  require_fit(*this);
  offer = restricted(world.offer, needs.channels);

  if (world.episodes > 0) job.episodes = world.episodes;
  job.told = needs.channels.names();
  job.practice = needs.practice;
  job.groups = needs.groups;
  job.caveats = {world.caveat, needs.caveat};
  std::erase(job.caveats, "");
  if (!job.start_from.empty()) {
    start_states = fitting_states(*this);
    job.caveats.push_back(
        fmt::format("It starts from what {} run(s) of {} learned on {}; that training is not counted here.",
                    start_states->runs.size(), start_states->learner, start_states->environment));
  }
  job.metrics = all_metrics(*this);
  job.series = world.series;
  job.headline = world.headline;
  job.curve = world.curve;
  job.episode_noun = world.episode_noun;
}

}  // namespace metahill
