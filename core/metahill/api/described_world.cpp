#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "metahill/api/registry.hpp"

namespace metahill {
namespace {

const Metric* metric_named(const World& world, const std::string& name) {
  const auto found = std::ranges::find(world.metrics, name, &Metric::name);
  return found == world.metrics.end() ? nullptr : &*found;
}

void fill_in_defaults(World& world) {
  const bool by_return = world.headline.empty() && world.offer.channels.has(Channel::reward);
  if (by_return && metric_named(world, "late_return") == nullptr) {
    const std::vector<Metric> added = return_metrics();
    world.metrics.insert(world.metrics.begin(), added.begin(), added.end());
  }
  if (world.headline.empty()) world.headline = by_return ? "late_return" : "late_steps";
  if (world.curve.empty()) world.curve = by_return ? "return" : "steps";
  const auto counts_time_outs = [](const Metric& metric) { return metric.series == "timeout"; };
  if (world.time_limit != Outcome::timeout) std::erase_if(world.metrics, counts_time_outs);
  if (!world.aside.empty() || world.metrics.empty()) return;
  const auto time_outs = std::ranges::find_if(world.metrics, counts_time_outs);
  world.aside = (time_outs == world.metrics.end() ? world.metrics.back() : *time_outs).name;
}

std::string fault_in_metrics(const World& world) {
  std::set<std::string> series{"steps", "timeout", "score"};
  if (world.offer.channels.has(Channel::reward)) series.insert("return");
  for (const std::string& own : world.series) {
    if (!series.insert(own).second) return fmt::format("the name of its series '{}' is taken", own);
  }
  for (const std::string& name : {world.headline, world.aside}) {
    if (metric_named(world, name) == nullptr)
      return fmt::format("the {} '{}' is not among its metrics",
                         name == world.headline ? "headline" : "aside", name);
  }
  if (!series.contains(world.curve))
    return fmt::format("the curve '{}' is not among its series", world.curve);
  for (const Metric& metric : world.metrics) {
    if (metric_named(world, metric.name) != &metric)
      return fmt::format("it has two metrics named '{}'", metric.name);
    if (metric.from != Metric::From::measure && !series.contains(metric.series))
      return fmt::format("the metric '{}' comes from '{}', which is not among its series", metric.name,
                         metric.series);
  }
  return "";
}

std::string fault_in_offer(const World& world) {
  const Offer& offer = world.offer;
  const auto misfits = [&](const std::vector<float>& move) { return move.size() != offer.action.size(); };
  if (offer.action.kind != ActionKind::none && offer.action.names.empty()) return "its action has no names";
  if (offer.action.bounded() && !(offer.action.limit > 0)) return "its action's limit is not above 0";
  if (!offer.sense_ranges.empty() && offer.sense_ranges.size() != offer.senses.size())
    return "it has another number of sense ranges than of senses";
  if (offer.body.low.size() != offer.body.high.size())
    return "its body has unequal numbers of low and high limits";
  if (std::ranges::any_of(offer.moves, misfits)) return "one of its moves is of another size than its action";
  if (world.max_steps <= 0) return "it has no `max_steps`";
  if (world.time_limit == Outcome::running) return "its time limit must end an episode";
  return "";
}

}  // namespace

World EnvironmentType::describe(const Parameters& parameters, Cache& cache) const {
  World world = factory->describe(parameters, cache);
  fill_in_defaults(world);
  if (const int limit = parameters.integer("max_steps"); limit > 0) world.max_steps = limit;
  for (const std::string& fault : {fault_in_metrics(world), fault_in_offer(world)}) {
    if (!fault.empty()) throw InputError(fmt::format("{} describes itself wrongly: {}", about.name, fault));
  }
  // A state's number would give away what the noise hides.
  if (about.control && parameters.real("sensor_noise") > 0) world.offer.states = 0;
  return world;
}

}  // namespace metahill
