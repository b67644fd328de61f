#include "metahill/study/plan_json.hpp"

#include <cmath>

#include "metahill/study/json_forms.hpp"

namespace metahill {
namespace {

// Each type lists its members once, and the list serves both writing and reading.
#define METAHILL_MEMBER(name) visit(#name, x.name);
#define METAHILL_STORED(Type, ...)                      \
  template <class X, class Visit>                       \
  requires std::is_same_v<std::remove_const_t<X>, Type> \
  void members(X& x, Visit visit) { NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(METAHILL_MEMBER, __VA_ARGS__)) }

METAHILL_STORED(Metric, name, meaning, better, from, series, least, most, shortfall, scores, of_training)
METAHILL_STORED(Parameters, values)
METAHILL_STORED(Component, type, parameters)
METAHILL_STORED(Evaluation, every, episodes, learns, every_steps)
METAHILL_STORED(Sampling, test_to_training, fixed_test, round, trained_on, tested_on, split)
METAHILL_STORED(Job, environment, learner, episodes, study_seed, tuning, learns, evaluation, start_from, told,
                practice, groups, caveats, metrics, series, headline, curve, episode_noun, code, key, steps,
                imported, form, shared, sampling, classes, aside, tested_alike, first_update)
METAHILL_STORED(Setting, parameter, value, label)
METAHILL_STORED(Entry, name, title, family, type, swept)
METAHILL_STORED(Spacing, from, to, count, in_ratios)
METAHILL_STORED(TunedParameter, values, spacing, fallback, least, most)
METAHILL_STORED(Candidate, values, trial, reported, seeds)
METAHILL_STORED(Tuning, metric, seeds, budget, axes, candidates, defaults, decided, winner, tied, fault)
METAHILL_STORED(Cell, environment, learner, applicable, untuned, job, tuning, tunable)
METAHILL_STORED(Quantity, cell, metric, episodes, after)
METAHILL_STORED(Expectation, claim, source, basis, known_miss, quantity, of, at_least, at_most, relative_to,
                below, above, reason)
METAHILL_STORED(Picture, title, cell, seed, episode, steps)
METAHILL_STORED(Plugin, path, prefix, hash)
METAHILL_STORED(Plan, name, title, about, seeds, seed, environments, learners, cells, reference, expectations,
                pictures, plugins, study_file)

template <class T>
concept HasMembers = requires(T x) {
  members(x, [](const char*, auto&) {});
};
template <class T>
concept IsOptional = requires(T x) {
  x.has_value();
};
template <class T>
concept IsList = std::is_same_v<T, std::vector<typename T::value_type>>;
using NamedValues = decltype(Parameters::values);

template <class T>
Json written(const T& x) {
  Json json;
  if constexpr (HasMembers<T>) {
    members(x, [&](const char* name, const auto& member) {
      if (Json value = written(member); !value.is_null()) json[name] = std::move(value);
    });
  } else if constexpr (IsOptional<T>) {
    if (x) json = written(*x);
  } else if constexpr (IsList<T>) {
    for (const auto& item : x) json.push_back(written(item));
  } else if constexpr (std::is_same_v<T, NamedValues>) {
    for (const auto& [name, value] : x) json[name] = written(value);
  } else if constexpr (std::is_same_v<T, Value>) {
    // An empty list would lose its type.
    json = x.index() < 3 ? plain_json(x) : Json{{"type", x.index()}, {"items", plain_json(x)}};
  } else if constexpr (std::is_same_v<T, double>) {
    if (std::isfinite(x)) json = x;
  } else {
    json = x;
  }
  return json;
}

Value value_from(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return json.get<double>();
  if (json.is_string()) return json.get<std::string>();
  const Json& items = json.at("items");
  if (json.at("type") == Value(Reals()).index()) return items.get<Reals>();
  if (json.at("type") == Value(Texts()).index()) return items.get<Texts>();
  return items.get<Rows>();
}

/// Format 1 did not say these, as they had no other values.
void complete_format_1(Job& job) {
  if (!job.aside.empty() || job.metrics.empty()) return;
  const auto time_outs = std::ranges::find(job.metrics, "timeout", &Metric::series);
  job.aside = (time_outs == job.metrics.end() ? job.metrics.back() : *time_outs).name;
  if (job.practice > 0) job.shared = "network";
}

/// Format 1 gave all candidates the same seeds, and kept no axes. One that lists the candidates will do.
void complete_format_1(Tuning& tuning) {
  if (!tuning.axes.empty()) return;
  std::vector<TunedParameter>& axis = tuning.axes.emplace_back(tuning.candidates.at(0).values.size());
  for (Candidate& candidate : tuning.candidates) {
    candidate.seeds = tuning.seeds;
    for (std::size_t i = 0; i < axis.size(); ++i) axis[i].values.push_back(candidate.values.at(i));
  }
}

/// What is absent keeps its default: an empty list, no value, or an infinite bound.
template <class T>
void read_into(const Json& json, T& x) {
  if constexpr (HasMembers<T>) {
    members(x, [&](const char* name, auto& member) {
      if (const auto found = json.find(name); found != json.end()) read_into(*found, member);
    });
    if constexpr (std::is_same_v<T, Job> || std::is_same_v<T, Tuning>) complete_format_1(x);
  } else if constexpr (IsOptional<T>) {
    read_into(json, x.emplace());
  } else if constexpr (IsList<T>) {
    for (const Json& item : json) read_into(item, x.emplace_back());
  } else if constexpr (std::is_same_v<T, NamedValues>) {
    for (const auto& item : json.items()) x[item.key()] = value_from(item.value());
  } else if constexpr (std::is_same_v<T, Value>) {
    x = value_from(json);
  } else {
    json.get_to(x);
  }
}

}  // namespace

Json plain_json(const Value& value) {
  const double* number = std::get_if<double>(&value);
  if (number != nullptr && *number == std::floor(*number) && std::abs(*number) < 1e18) {
    return static_cast<std::int64_t>(*number);
  }
  return std::visit([](const auto& held) { return Json(held); }, value);
}

std::string dumped(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string to_json_text(const Plan& plan) { return dumped(written(plan)); }
std::string to_json_text(const Job& job) { return dumped(written(job)); }

Plan plan_from_json(const std::string& text) {
  Plan plan;
  read_into(Json::parse(text), plan);
  return plan;
}

}  // namespace metahill
