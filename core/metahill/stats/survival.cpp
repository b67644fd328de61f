#include "metahill/stats/survival.hpp"

namespace metahill {

std::vector<Survival::Step> Survival::curve() const {
  std::vector<Step> steps;
  double share = 1;
  std::int64_t at_risk = total_;
  const auto pass = [&](std::uint32_t time, Count count) {
    if (count.ended + count.censored == 0) return;
    share *= static_cast<double>(at_risk - count.ended) / static_cast<double>(at_risk);
    at_risk -= count.ended + count.censored;
    steps.push_back({time, share});
  };
  for (std::uint32_t time = 0; time < near_.size(); ++time) pass(time, near_[time]);
  for (const auto& [time, count] : far_) pass(time, count);
  return steps;
}

}  // namespace metahill
