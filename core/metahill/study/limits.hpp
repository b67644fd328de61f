#pragma once

#include <cstddef>

/// A study past one of these is refused at once. docs/results.md lists them.
namespace metahill::limits {

constexpr std::size_t study_bytes = 1U << 20U;
constexpr std::size_t nesting = 32;
constexpr std::size_t yaml_values = 200'000;         ///< with every alias expanded
constexpr std::size_t yaml_text_bytes = 16U << 20U;  ///< likewise
constexpr std::size_t name_bytes = 200;
constexpr int axis_values = 10'000;
constexpr int settings = 50'000;  ///< cells, counting each candidate of a tuning grid
constexpr int seeds = 1'000'000;
constexpr int episodes = 1'000'000;
constexpr int steps = 1'000'000'000;
constexpr int evaluations = 10'000;  ///< of one run
constexpr double runs = 1e7;
constexpr double all_episodes = 1e10;                  ///< those of evaluations too
constexpr double all_steps = 1e13;                     ///< where they are the budget
constexpr std::size_t imported_episodes = 16'000'000;  ///< in one file
constexpr int tuning_budget = 1000;
/// Of one run's learner. SQLite takes a row of 1 GB, which also holds the episodes.
constexpr std::size_t state_values = 240'000'000;

}  // namespace metahill::limits
