#pragma once

#include <optional>

#include "metahill/study/pairing.hpp"

// Finds whom a component can be tried with.
namespace metahill {

/// None if the two do not fit.
[[nodiscard]] std::optional<Pairing> pairing_if_fit(const Job& job, const std::shared_ptr<Cache>& cache);

/// The environment by its bare name or, if it needs input such as a file, as an example study sets it up.
[[nodiscard]] std::optional<Component> example_of(const std::string& environment);

/// The same job for a learner that declares that it acts by chance; none if no such learner fits the world.
[[nodiscard]] std::optional<Pairing> baseline_for(Job job, const std::shared_ptr<Cache>& cache);

}  // namespace metahill
