#include "metahill/study/grammar.hpp"

#include <cmath>

#include "metahill/study/limits.hpp"

namespace metahill::grammar {
namespace {

constexpr double any_number = 1e300;

Keys naming() {
  return {Parameter::text("type", "", "which one it is; `metahill list` shows them").required(),
          Parameter::text("name", "", "what tables and the rest of the study call it; by default its type"),
          Parameter::text("title", "", "what figures call it; by default its name")};
}

Parameter tune(const char* meaning) { return Parameter::choice("tune", {"none", "all"}, meaning); }

Keys cell() {
  return {Parameter::text("environment", "", "by name; not needed if the study has one"),
          Parameter::text("learner", "", "likewise")};
}

}  // namespace

Keys joined(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

const Keys& study() {
  static const Keys keys{
      Parameter::text("name", "", "names the results folder; by default the file's name"),
      Parameter::text("title", "", "the report's heading"),
      Parameter::text("about", "", "a paragraph under that heading"),
      Parameter::integer("seeds", 50, "runs of each learner on each environment").within(1, limits::seeds),
      Parameter::integer("seed", 0, "the study's seed, from which every stream comes").within(0, 9e15),
      Parameter::text("reference", "", "compare all learners with this one, not all pairs")};
  return keys;
}

const Keys& tuning() {
  static const Keys keys{
      Parameter::text("metric", "", "what decides; by default the world's headline metric"),
      Parameter::integer(
          "budget", 0, "candidates for each tuned learner; by default the whole grid, or 30 with `tune: all`")
          .within(2, limits::tuning_budget),
      tune("`all` tunes every learner on each parameter that has a range worth tuning and no value"),
      Parameter::integer(
          "seeds", 20,
          "runs of each candidate (with a budget, on average), on seeds that no reported run shares")
          .within(1, limits::seeds),
      Parameter::integer("points", 7, "how many values `auto` gives; a search with a budget takes 65 or more")
          .within(2, 1000)};
  return keys;
}

const Keys& evaluation() {
  static const Keys keys{
      Parameter::integer("every", 0, "episodes between tests of a copy; it is also tested first and last")
          .within(1, limits::episodes),
      Parameter::integer("every_steps", 0, "in place of `every`, where the budget is in steps")
          .within(1, limits::steps),
      Parameter::integer("episodes", 10, "that each copy plays; with 0 it is only measured")
          .within(0, limits::episodes),
      Parameter::flag("learns", false,
                      "whether the copy may learn before it is discarded; by default only one that searches "
                      "by learning, as ALVIS does")};
  return keys;
}

const Keys& plugin() {
  static const Keys keys{Parameter::file("path", "the shared library").required(),
                         Parameter::text("as", "", "a prefix: with `ann`, its type `delta` is `ann/delta`")};
  return keys;
}

const Keys& environment() {
  static const Keys keys = naming();
  return keys;
}

const Keys& learner() {
  static const Keys keys =
      joined(naming(), {Parameter::texts("only", {}, "the environments on which it runs; by default all"),
                        Parameter::flag("learns", true, "false freezes it from the start, as a control"),
                        Parameter::file("start_from", "learned states from `metahill save`"),
                        tune("as in `tuning`, for this learner alone")});
  return keys;
}

const Keys& imported() {
  static const Keys keys{Parameter::texts(
      "file", {},
      "another tool's episodes: CSV files, or Stable-Baselines3's monitor files or their folders")};
  return keys;
}

const Keys& length() {
  static const Keys keys{
      Parameter::integer("episodes", 500, "goals, trials, games or epochs in a run; each world has a default")
          .within(1, limits::episodes),
      Parameter::integer("steps", 0, "a run's budget of steps, in place of `episodes`")
          .within(1, limits::steps)};
  return keys;
}

const Keys& range() {
  static const Keys keys{
      Parameter::real("from", 0, "the first value").within(-any_number, any_number).required(),
      Parameter::real("to", 0, "the last value").within(-any_number, any_number).required(),
      Parameter::integer("count", 5, "how many values").within(2, limits::axis_values),
      Parameter::real("step", 0, "instead of `count`: the distance between values")
          .within(1e-300, any_number),
      Parameter::choice("scale", {"linear", "log"}, "equal differences or equal ratios")};
  return keys;
}

const Keys& quantity() {
  static const Keys keys = joined(
      cell(),
      {Parameter::text("metric", "",
                       "by default the world's headline; with `episodes`, a series such as steps"),
       Parameter::reals("episodes", {}, "[first, last]: average the series over these")
           .within(1, limits::episodes),
       Parameter::integer(
           "after", -1,
           "take the metric from the evaluation after so many episodes, or steps if those are the budget")
           .within(0, limits::steps)});
  return keys;
}

const Keys& expectation() {
  static const Keys keys{
      Parameter::text("claim", "", "the claim in words"),
      Parameter::text("source", "", "the figure that the source gives"),
      Parameter::choice("basis", {"ours", "fitted", "independent"},
                        "there is no source's figure; our values were chosen to meet it; or they were not"),
      Parameter::flag("known_miss", false, "show it as not reproduced, without setting the exit status"),
      Parameter::text("reason", "", "why a known miss is missed, for the report and the gallery"),
      Parameter::choice("of", {"mean", "median", "min", "max"}, "the statistic over the runs"),
      Parameter::real("at_least", -HUGE_VAL, "a bound on it").within(-any_number, any_number),
      Parameter::real("at_most", -HUGE_VAL, "likewise").within(-any_number, any_number)};
  return keys;
}

const Keys& picture() {
  static const Keys keys = joined(
      cell(), {Parameter::text("title", "", "its caption"),
               Parameter::integer("seed", 1, "the run").within(1, limits::seeds),
               Parameter::text("episode", "last", "a number from 1, `last` or `longest`"),
               Parameter::reals("steps", {}, "the steps to lay over each other; by default the last alone")
                   .within(0, 1e8)});
  return keys;
}

}  // namespace metahill::grammar
