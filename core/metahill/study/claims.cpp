#include "metahill/study/claims.hpp"

#include <cmath>

#include <fmt/format.h>

#include "metahill/study/grammar.hpp"

namespace metahill {
namespace {

template <class Enum>
Enum chosen(const Parameters& keys, const std::string& name) {
  const Texts& choices = find_parameter(grammar::expectation(), name)->choices;
  return static_cast<Enum>(std::ranges::find(choices, keys.text(name)) - choices.begin());
}

void require_among(const std::string& name, const Texts& known, const char* what) {
  if (std::ranges::count(known, name) > 0) return;
  throw ParameterError("metric",
                       fmt::format("there is no {} '{}' here; {}", what, name, suggest(name, known)));
}

Quantity quantity_of(const Parameters& given, const Plan& plan) {
  const Parameters keys = with_defaults(given, grammar::quantity());
  Quantity quantity{find_cell(plan, keys.text("environment"), keys.text("learner")), keys.text("metric")};
  const Job& job = plan.cells[quantity.cell].job;
  if (given.values.contains("episodes")) {
    const Reals& span = keys.reals("episodes");
    const auto whole = [](double value) { return value == std::floor(value); };
    if (span.empty() || span.size() > 2 || span.front() > span.back() || span.back() > job.episodes ||
        !std::ranges::all_of(span, whole) || given.values.contains("after")) {
      throw ParameterError("episodes",
                           fmt::format("give [first, last], from 1 to {}, and no `after`", job.episodes));
    }
    quantity.episodes = {static_cast<int>(span.front()), static_cast<int>(span.back())};
    if (quantity.metric.empty()) quantity.metric = job.curve;
    Texts series{"steps", "timeout", "score"};
    series.insert(series.end(), job.series.begin(), job.series.end());
    require_among(quantity.metric, series, "series");
    return quantity;
  }
  if (quantity.metric.empty()) {
    const Metric* evaluated = given.values.contains("after") ? job.evaluated_headline() : nullptr;
    quantity.metric = evaluated != nullptr ? evaluated->name : job.headline;
  }
  Texts metrics;
  for (const Metric& metric : job.metrics) metrics.push_back(metric.name);
  require_among(quantity.metric, metrics, "metric");
  if (!given.values.contains("after")) return quantity;
  const int after = quantity.after.emplace(keys.integer("after"));
  // Where the budget is in steps, `episodes` equals it.
  const int every = job.steps > 0 ? job.evaluation.every_steps : job.evaluation.every;
  if (every == 0 || after > job.episodes || (after % every != 0 && after != job.episodes)) {
    throw ParameterError("after", fmt::format("there is no evaluation after {} {}; see `evaluation`", after,
                                              job.steps > 0 ? "steps" : "episodes"));
  }
  const Metric& metric = *job.metric(quantity.metric);
  if (metric.from == Metric::From::evaluation) quantity.metric = metric.series;
  if (metric.of_training)
    throw ParameterError("after", metric.name + " is of training, and no evaluation has it");
  if (metric.from != Metric::From::measure && job.evaluation.episodes == 0)
    throw ParameterError("after",
                         fmt::format("the evaluation plays no episodes, so it has no {}", metric.name));
  return quantity;
}

/// The other side of a comparison: a learner's name, or the keys in which it differs from the first side.
Parameters other_side(const Node& node, Parameters first, const ValueReader& reader) {
  Parameters other = node.kind == Node::Kind::scalar ? Parameters{{{"learner", node.text}}}
                                                     : reader.section(node, grammar::quantity());
  other.values.merge(first.values);
  return other;
}

void read_expectation(const Node& node, const ValueReader& reader, Plan& plan) {
  const Parameters given = reader.section(node, grammar::joined(grammar::expectation(), grammar::quantity()),
                                          {"relative_to", "below", "above"});
  const Parameters keys = with_defaults(given, grammar::expectation());
  const auto bound = [&](const char* name) {
    return given.values.contains(name) ? std::optional(std::get<double>(given.at(name))) : std::nullopt;
  };
  const auto quantity = [&](const Parameters& side) {
    return reader.mistakes.count() == 0 ? quantity_of(side, plan) : Quantity{};
  };
  const auto other = [&](const char* name) {
    const Node* side = node.find(name);
    return side != nullptr ? std::optional(quantity(other_side(*side, given, reader))) : std::nullopt;
  };
  const Expectation& made = plan.expectations.emplace_back(Expectation{
      keys.text("claim"), keys.text("source"), chosen<Expectation::Basis>(keys, "basis"),
      keys.flag("known_miss"), quantity(given), chosen<Expectation::Statistic>(keys, "of"), bound("at_least"),
      bound("at_most"), other("relative_to"), other("below"), other("above"), keys.text("reason")});
  const bool bounded = node.find("at_least") != nullptr || node.find("at_most") != nullptr;
  const int orderings = (made.below ? 1 : 0) + (made.above ? 1 : 0);
  if (node.kind == Node::Kind::map && orderings + (bounded ? 1 : 0) != 1) {
    throw InputError("a line states one thing: bounds (`at_least`, `at_most`), or `below`, or `above`");
  }
  if (orderings > 0 && (made.relative_to || made.of != Expectation::Statistic::mean)) {
    throw InputError("an ordering compares means, so it takes neither `of` nor `relative_to`");
  }
}

void read_picture(const Node& node, const ValueReader& reader, Plan& plan) {
  const Parameters keys = with_defaults(reader.section(node, grammar::picture()), grammar::picture());
  if (reader.mistakes.count() > 0) return;
  Picture picture{keys.text("title"), find_cell(plan, keys.text("environment"), keys.text("learner")),
                  keys.integer("seed")};
  if (picture.seed > plan.seeds)
    throw ParameterError("seed", fmt::format("the study has only {} seeds", plan.seeds));
  const std::optional<int> episode = parse_episode(keys.text("episode"));
  const int episodes = plan.cells[picture.cell].job.episodes;
  if (!episode || *episode > episodes) {
    throw ParameterError("episode", fmt::format("give a number from 1 to {}, last or longest", episodes));
  }
  picture.episode = *episode;
  for (const double step : keys.reals("steps")) picture.steps.push_back(static_cast<int>(step));
  plan.pictures.push_back(std::move(picture));
}

}  // namespace

void read_claims(const Node& study, const ValueReader& reader, Plan& plan) {
  // Names that are wrong leave the plan whole, so they are held back until every line has been read.
  std::vector<std::pair<Node, std::string>> held;
  for (const auto& [key, read] :
       {std::pair{"expect", &read_expectation}, std::pair{"pictures", &read_picture}}) {
    const Node* list = study.find(key);
    if (list == nullptr) continue;
    for (const Node* node : list->one_or_many()) {
      try {
        read(*node, reader, plan);
      } catch (const ParameterError& error) {
        const Node* given = node->find(error.key);
        held.emplace_back(Node{.key = error.key, .line = (given != nullptr ? given : node)->line},
                          error.what());
      } catch (const InputError& error) {
        held.emplace_back(*node, error.what());
      }
    }
  }
  for (const auto& [where, message] : held) reader.mistakes.add(where, message);
}

}  // namespace metahill
