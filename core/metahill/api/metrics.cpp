#include "metahill/api/metrics.hpp"

#include <algorithm>
#include <stdexcept>

namespace metahill {

std::vector<Metric> control_metrics() {
  using From = Metric::From;
  return {
      {"steps", "mean steps per episode", Better::lower, From::mean, "steps", 1},
      {"late_steps", "mean steps in the last fifth of the episodes", Better::lower, From::late_mean, "steps",
       1},
      {"timeout_rate", "share of the episodes that timed out", Better::lower, From::mean, "timeout", 0, 1}};
}

std::vector<Metric> return_metrics() {
  using From = Metric::From;
  return {{"return", "mean return per episode", Better::higher, From::mean, "return"},
          {"late_return", "mean return in the last fifth of the episodes", Better::higher, From::late_mean,
           "return"}};
}

void Measures::set(std::string_view name, double value) {
  const auto found = std::ranges::find(metrics_, name, &Metric::name);
  if (found == metrics_.end())
    throw std::logic_error("metric '" + std::string(name) + "' is set but not declared");
  values_[found - metrics_.begin()] = value;
}

}  // namespace metahill
