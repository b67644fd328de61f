#include "learners/temporal_difference/action_values.hpp"

#include "learners/temporal_difference/presets.hpp"

namespace metahill {

AboutLearner about_action_values(std::string name, std::string summary) {
  std::vector<Parameter> parameters{
      Parameter::real("learning_rate", 0.2, "alpha: the share of an error that one step corrects")
          .within(0, 2)
          .tune(0.01, 1.5)
          .unless("sample_average", true),
      Parameter::real("exploration", 0.1, "epsilon: the chance of a random choice").within(0, 1).tune(0, 0.4),
      Parameter::real("discount", 0.99, "gamma").within(0, 1).tune(0, 1),
      Parameter::real("lambda", 0.8, "how slowly the traces fade; 0 for the one-step rule")
          .within(0, 1)
          .tune(0, 0.95),
      Parameter::real("initial_value", 0, "of every action; a hopeful one makes it explore")
          .within(-1e6, 1e6),
      Parameter::flag("sample_average", false, "alpha is 1 over the visits to that state and action"),
      Parameter::real("frozen_exploration", 0, "epsilon for a copy that is evaluated or does not learn")
          .within(0, 1),
      Choices::parameter()};
  parameters = with_presets(
      std::move(parameters),
      {"learning_rate", "exploration", "discount", "lambda", "initial_value", "frozen_exploration"},
      {{"acrobot", {0.1, 0, 1, 0.9, 0, 0}},
       {"arm", {0.5, 0.2, 0, 0.3, 0, 0.2}},
       {"bandit", {0.1, 0.01, 0.99, 0.8, 2, 0}},
       {"cart-pole", {0.7, 0.01, 1, 0.7, 100, 0}},
       {"grid", {0.3, 0.03, 0, 0.5, 0, 0.03}},
       {"lake", {0.05, 0.01, 0.99, 0.3, 0.5, 0}},
       {"maze", {0.2, 0.1, 1, 0, 0, 0}},
       {"mountain-car", {0.2, 0, 0.99, 0.8, 0, 0}},
       {"pendulum", {0.7, 0, 0.95, 0.8, 0, 0}},
       {"two-handed", {1, 0.3, 0, 0.3, 0, 0.3}}});
  return {.name = std::move(name),
          .summary = std::move(summary),
          .parameters = Coding::with_parameters(std::move(parameters)),
          .actions = Choices::actions(),
          .tuned_on = worlds_with_presets()};
}

}  // namespace metahill
