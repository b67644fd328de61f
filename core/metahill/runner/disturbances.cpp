#include "metahill/runner/disturbances.hpp"

#include <algorithm>

#include "metahill/runner/buffers.hpp"

namespace metahill {

template <class R>
Disturbances<R>::Disturbances(const Parameters& parameters, const Offer& offer, const BasicPercept<R>& sized)
    : action_(offer.action),
      action_noise_(parameters.real("action_noise")),
      under_way_(parameters.integer("delay"), std::vector<R>(action_.size())),
      arriving_(action_.size()) {
  const float deviation = parameters.real("sensor_noise");
  if (deviation == 0) return;
  using Sensed = BasicPercept<R>;
  for (const auto values :
       {&Sensed::senses, &Sensed::pose, &Sensed::configuration, &Sensed::terms, &Sensed::successors})
    sensors_.push_back(
        {BasicRandom<R>(), values, std::vector((sized.*values).size(), deviation), sized.*values});
  // A constant is a unit's threshold, and is not sensed.
  for (std::size_t i = 0; i < std::min(sized.senses.size(), offer.sense_ranges.size()); ++i) {
    if (offer.sense_ranges[i].low == offer.sense_ranges[i].high) sensors_.front().deviations[i] = 0;
  }
}

template <class R>
void Disturbances<R>::begin_run(int lane, std::uint64_t seed) {
  std::uint64_t streams = 0;
  motor_random_.reseed(lane, mix({seed, ++streams}));
  waiting_random_.reseed(lane, mix({seed, ++streams}));
  for (Sensor& sensor : sensors_) {
    Random own(mix({seed, ++streams}));
    for (std::size_t i = 0; i < sensor.errors.size(); ++i)
      set_lane(sensor.errors[i], lane, sensor.deviations[i] * own.normal());
    sensor.random.set_state(lane, own.state(0));
  }
}

template <class R>
void Disturbances<R>::begin_episodes(const Mask<R>& starting) {
  const auto choices = static_cast<int>(action_.names.size());
  for (std::size_t age = 0; age < under_way_.size(); ++age) {
    for (R& value : under_way_[(oldest_ + age) % under_way_.size()])
      value = select(starting, action_.bounded() ? R(0.F) : waiting_random_.below(choices, starting), value);
  }
}

template <class R>
std::span<const R> Disturbances<R>::disturbed(std::span<const R> action) {
  for (Sensor& sensor : sensors_) {
    for (std::size_t i = 0; i < sensor.errors.size(); ++i)
      sensor.errors[i] = sensor.deviations[i] * sensor.random.normal();
  }
  std::ranges::copy(action, arriving_.begin());
  if (!under_way_.empty()) {
    std::swap(arriving_, under_way_[oldest_]);
    oldest_ = (oldest_ + 1) % under_way_.size();
  }
  if (action_noise_ == 0) return arriving_;
  const R limit = action_.limit;
  for (R& value : arriving_) {
    if (action_.bounded()) {
      value = clip(fma(motor_random_.normal(), action_noise_ * limit, value), -limit, limit);
    } else {
      const Mask<R> slips = motor_random_.uniform() < action_noise_;
      value = select(slips, motor_random_.below(static_cast<int>(action_.names.size())), value);
    }
  }
  return arriving_;
}

template <class R>
void Disturbances<R>::blur(BasicPercept<R>& percept) const {
  for (const Sensor& sensor : sensors_) {
    percept.state = not_told;
    for (std::size_t i = 0; i < sensor.errors.size(); ++i) (percept.*sensor.values)[i] += sensor.errors[i];
  }
}

template <class R>
void Disturbances<R>::carry(Carry& carry) {
  carry(motor_random_, waiting_random_);
  for (Sensor& sensor : sensors_) carry(sensor.random, sensor.errors);
}

template class Disturbances<float>;
template class Disturbances<Pack>;
template class Disturbances<Wide>;

}  // namespace metahill
