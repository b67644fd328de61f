#include "learners/ppo/policy.hpp"

namespace metahill::ppo {
namespace {

/// pi(j) = exp(z_j) / sum of exp(z)
class Softmax final : public Policy {
 public:
  explicit Softmax(std::size_t choices) : Policy(0), z_(choices), p_(choices), log_p_(choices) {}

  float draw(Values z, std::span<float> action, Random& random) override {
    std::copy(z.begin(), z.end(), z_.begin());
    find_chances(z_);
    std::size_t choice = 0;
    for (float rest = random.uniform() - in_lane(p_[0], 0); rest >= 0 && choice + 1 < p_.size();)
      rest -= in_lane(p_[++choice], 0);
    action[0] = static_cast<float>(choice);
    return in_lane(log_p_[choice], 0);
  }
  void likeliest(Values z, std::span<float> action) const override {
    action[0] = static_cast<float>(index_of_greatest(z));
  }

  Pack log_chance(Samples z, Samples action) override {
    find_chances(z);
    Pack chosen = 0.F;
    for (std::size_t j = 0; j < z.size(); ++j)
      chosen = select(action[0] == static_cast<float>(j), log_p_[j], chosen);
    return chosen;
  }

  void differentiate(Samples action, Pack k, float k_entropy, PackMask /*used*/,
                     std::span<Pack> dz) override {
    const Pack entropy = -dot(p_, log_p_);
    for (std::size_t j = 0; j < dz.size(); ++j) {
      dz[j] = k * (indicator(action[0] == static_cast<float>(j)) - p_[j]) -
              k_entropy * p_[j] * (log_p_[j] + entropy);
    }
  }

 private:
  void find_chances(Samples z) {
    Pack greatest = z[0];
    for (const Pack& value : z) greatest = max(value, greatest);
    Pack sum = 0.F;
    for (std::size_t j = 0; j < z.size(); ++j) sum += p_[j] = exp(z[j] - greatest);
    const Pack log_sum = greatest + logarithm(sum);
    for (std::size_t j = 0; j < z.size(); ++j) {
      p_[j] /= sum;
      log_p_[j] = z[j] - log_sum;
    }
  }

  std::vector<Pack> z_, p_, log_p_;
};

/// With u = (action - z) / deviation,  log pi = the sum of  -u^2 / 2 - log deviation,  less a constant.
class Normal final : public Policy {
 public:
  Normal(std::size_t axes, float first_deviation) : Policy(axes), u_(axes), deviation_(axes) {
    std::ranges::fill(log_deviation.values.row(0), logarithm(first_deviation));
  }

  float draw(Values z, std::span<float> action, Random& random) override {
    const Values logs = log_deviation.values.row(0);
    float log_chance = 0;
    for (std::size_t i = 0; i < z.size(); ++i) {
      const float u = random.normal();
      action[i] = z[i] + exp(logs[i]) * u;
      log_chance -= square(u) / 2 + logs[i];
    }
    return log_chance;
  }
  void likeliest(Values z, std::span<float> action) const override { std::ranges::copy(z, action.begin()); }

  Pack log_chance(Samples z, Samples action) override {
    const Values logs = log_deviation.values.row(0);
    Pack sum = 0.F;
    for (std::size_t i = 0; i < z.size(); ++i) {
      deviation_[i] = exp(logs[i]);
      u_[i] = (action[i] - z[i]) / deviation_[i];
      sum -= square(u_[i]) / 2.F + logs[i];
    }
    return sum;
  }

  void differentiate(Samples /*action*/, Pack k, float k_entropy, PackMask used,
                     std::span<Pack> dz) override {
    for (std::size_t i = 0; i < dz.size(); ++i) {
      dz[i] = k * u_[i] / deviation_[i];
      const Pack slope = k * (square(u_[i]) - 1.F) + k_entropy;
      for_each_lane(used, [&](int lane) { log_deviation.gradient.row(0)[i] += in_lane(slope, lane); });
    }
  }

 private:
  std::vector<Pack> u_;
  std::vector<float> deviation_;
};

}  // namespace

std::unique_ptr<Policy> Policy::for_action(const Action& action, float first_deviation) {
  if (action.kind == ActionKind::choice) return std::make_unique<Softmax>(action.names.size());
  return std::make_unique<Normal>(action.size(), first_deviation);
}

}  // namespace metahill::ppo
