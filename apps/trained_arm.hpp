#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "learners/alvis/inverse_kinematics.hpp"
#include "learners/common/network_training.hpp"
#include "metahill/api/cache.hpp"
#include "metahill/api/registry.hpp"
#include "metahill/study/load.hpp"

namespace metahill::cli {

/// The trunk, and a forward network for it that is read from `file` or else trained.
struct TrainedArm {
  TrainedArm(Texts settings, const std::string& file, const NetworkTraining& training)
      : world(trunk(std::move(settings))),
        network(file.empty() ? train_network(body(), world.practice, training) : read_network(file, body())) {
  }

  [[nodiscard]] const Body& body() const { return world.offer.body; }
  [[nodiscard]] InverseKinematics solver() const { return {body(), world.practice, network}; }

  World world;
  ForwardNetwork network;

 private:
  static World trunk(Texts settings) {
    const Texts of_the_arm{"joints", "limbs", "min_angle", "max_angle"};
    for (const auto& [key, value] : parse_component("trunk", settings).parameters.values) {
      if (std::ranges::count(of_the_arm, key) == 0)
        throw InputError(
            fmt::format("--set: `{}` has no effect here; these do: {}", key, fmt::join(of_the_arm, ", ")));
    }
    settings.emplace_back("goals=random");  // the keypad need not be within reach
    const EnvironmentType& type = environment_type("trunk");
    Cache cache;
    return type.describe(with_defaults(parse_component("trunk", settings).parameters, type.about.parameters),
                         cache);
  }
};

}  // namespace metahill::cli
