#include "metahill/runner/array_rows.hpp"

#include <algorithm>
#include <cstring>

#include "metahill/runner/buffers.hpp"
#include "metahill/study/saved_states.hpp"

namespace metahill {
namespace {

template <class R, class Visit>
void for_each_part(const BasicPercept<R>& percept, Visit visit) {
  visit("state", std::span(&percept.state, 1));
  visit("goal", std::span(&percept.goal, 1));
  visit("payoff", std::span(&percept.payoff, 1));
  visit("senses", std::span(percept.senses));
  visit("cue", std::span(percept.cue));
  visit("pose", std::span(percept.pose));
  visit("configuration", std::span(percept.configuration));
  visit("terms", std::span(percept.terms));
  visit("successors", std::span(percept.successors));
}

template <class R, class Visit>
void for_each_part(const BasicFeedback<R>& feedback, Visit visit) {
  visit("outcome", std::span(&feedback.outcome, 1));
  visit("reward", std::span(&feedback.reward, 1));
  visit("payoff", std::span(&feedback.payoff, 1));
  visit("moved", std::span(feedback.moved));
  visit("success", std::span(feedback.success));
  visit("teacher", std::span(feedback.teacher));
}

Array array_of(std::string name, std::size_t width, int rows) {
  return {std::move(name), width, std::vector<float>(width * rows)};
}

/// A vector that is not told is empty, but a number is there all the same.
bool is_told(std::string_view part, const Offer& offer) {
  if (part == "state") return offer.channels.has(Channel::senses) && offer.states > 0;
  if (part == "goal") return !offer.goals.empty();
  if (part == "payoff") return offer.channels.has(Channel::payoff);
  return part != "reward" || offer.channels.has(Channel::reward);
}

template <class Whole>
std::vector<Array> arrays_like(const Whole& sized, const Offer& offer, int rows) {
  std::vector<Array> arrays;
  for_each_part(sized, [&](const char* name, std::span<const float> values) {
    arrays.push_back(array_of(name, is_told(name, offer) ? values.size() : 0, rows));
  });
  return arrays;
}

// A state is a list of finite floats, and each holds three bytes exactly.
constexpr std::size_t bytes_in_a_float = 3;

std::vector<float> as_floats(std::string_view bytes) {
  std::vector<float> values;
  for (std::size_t at = 0; at < bytes.size(); at += bytes_in_a_float) {
    std::uint32_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(bytes_in_a_float, bytes.size() - at));
    values.push_back(static_cast<float>(word));
  }
  return values;
}

std::string as_bytes(std::span<const float> values) {
  std::string bytes;
  for (const float value : values) {
    if (!(value >= 0 && value < 0x1p24F)) throw std::length_error("the saved state is damaged");
    const auto word = static_cast<std::uint32_t>(value);
    bytes.append(reinterpret_cast<const char*>(&word), bytes_in_a_float);
  }
  return bytes;
}

/// ArrayRows that make their own calls.
class OneRow final : private ArrayRuns, public ArrayRows<float> {
 public:
  OneRow(const ArrayFactory& factory, const LearnerSetup& setup)
      : ArrayRuns(factory, setup, 1), ArrayRows<float>(*this, 0) {}

  void begin_run(bool starting, Random& random) override {
    ArrayRows::begin_run(starting, random);
    forget_learner();
    learner();
  }
  void act(const Percept& percept, std::span<float> action, Random& random) override {
    show(percept);
    learner().act();
    ArrayRows::act(percept, action, random);
  }
  void learn(const Percept& percept, const Feedback& feedback, Random& random) override {
    show(feedback);
    learner().learn();
    ArrayRows::learn(percept, feedback, random);
  }
};

}  // namespace

std::unique_ptr<Learner> ArrayFactory::make(const LearnerSetup& setup) const {
  return std::make_unique<OneRow>(*this, setup);
}

Arrays::Arrays(const Offer& offer, std::size_t series, int count)
    : rows(count),
      percept(arrays_like(make_percept<float>(offer, {.channels = offer.channels}), offer, rows)),
      next(percept),
      feedback(arrays_like(make_feedback<float>(offer, {.channels = offer.channels}), offer, rows)),
      first(array_of("first", 1, rows)),
      action(array_of("action", offer.action.size(), rows)),
      log_sum(array_of("log_sum", series, rows)),
      log_count(array_of("log_count", series, rows)),
      seeds(rows),
      streams_(rows, Random().state(0)) {}

void Arrays::reseed(int row, std::uint64_t seed) {
  seeds[row] = seed;
  streams_[row] = Random(seed).state(0);
}

void Arrays::draw(Draw kind, std::span<float> values, std::span<const bool> where) {
  const std::size_t width = values.size() / rows;
  BasicRandom<Pack> random;
  std::array<Pack, 2> pair{};
  for (int row = 0; row < rows; row += lane_count<Pack>) {
    const int count = std::min(lane_count<Pack>, rows - row);
    for (int lane = 0; lane < count; ++lane) random.set_state(lane, streams_[row + lane]);
    for (std::size_t k = 0; k < width; ++k) {
      if (kind == Draw::uniform) pair[k % 2] = random.uniform();
      if (kind == Draw::normal && k % 2 == 0) pair = random.normal_pair();
      for (int lane = 0; lane < count; ++lane) values[(row + lane) * width + k] = in_lane(pair[k % 2], lane);
    }
    for (int lane = 0; lane < count; ++lane) {
      if (where.empty() || where[row + lane]) streams_[row + lane] = random.state(lane);
    }
  }
}

ArrayLearner& ArrayRuns::learner() {
  if (!learner_) learner_ = factory_.make_for_arrays(setup_, arrays);
  return *learner_;
}

void ArrayRuns::reseed(int row, Random& random) {
  const std::uint64_t high = random.bits();
  arrays->reseed(row, high << 32U | random.bits());
}

void ArrayRuns::fields(int row, Fields& visit) {
  ArrayLearner::State state = learner().save(row);
  for (auto& [name, shape, values] : state.weights) {
    const std::size_t goals = shape.size() > 2 ? shape.front() : 0;
    const std::size_t columns = shape.size() > 1 ? shape.back() : 0;
    const std::size_t lines = columns > 0 ? values.size() / columns / std::max<std::size_t>(goals, 1) : 0;
    const std::size_t most = std::max({goals, lines, columns});
    if (numbers_.size() < most) numbers_ = numbered("", static_cast<int>(most));
    const std::span<const std::string> labels = numbers_;
    visit.weights(name, values, {labels.first(goals), labels.first(lines), labels.first(columns)});
  }

  // The length comes first, so that a visitor that loads can change it.
  const std::vector<float> saved = as_floats(state.bytes);
  std::uint64_t size = state.bytes.size();
  std::vector<float> length = as_floats({reinterpret_cast<const char*>(&size), 2 * bytes_in_a_float});
  visit.activity(length_field, length);
  std::memcpy(&size, as_bytes(length).data(), 2 * bytes_in_a_float);
  if (size > std::uint64_t{1} << 30U) throw std::length_error("a learner's state is past the limit of 1 GiB");
  std::vector<float> visited = saved;
  visited.resize((size + bytes_in_a_float - 1) / bytes_in_a_float);
  visit.activity(field_of_any_size, visited);
  if (visited != saved) learner_->load(row, as_bytes(visited).substr(0, size));
}

template <class R>
ArrayRows<R>::ArrayRows(ArrayRuns& runs, int first)
    : runs_(runs),
      arrays_(*runs.arrays),
      first_(first),
      count_(std::min(lane_count<R>, arrays_.rows - first)) {}

template <class R>
template <class Whole>
void ArrayRows<R>::copy(const Whole& from, std::vector<Array>& to) const {
  for_each_part(from, [this, array = to.begin()](const char* /*name*/, std::span<const R> values) mutable {
    const std::size_t width = array->width;
    float* rows = (array++)->values.data() + first_ * width;
    for (std::size_t k = 0; k < width; ++k) {
      for (int lane = 0; lane < count_; ++lane) rows[lane * width + k] = in_lane(values[k], lane);
    }
  });
}

template <class R>
void ArrayRows<R>::show(const BasicPercept<R>& percept) {
  copy(percept, arrays_.percept);
}

template <class R>
void ArrayRows<R>::show(const BasicFeedback<R>& feedback) {
  copy(feedback, arrays_.feedback);
  if (feedback.next != nullptr) copy(*feedback.next, arrays_.next);
}

template <class R>
void ArrayRows<R>::reseed(const Mask<R>& where, BasicRandom<R>& random) {
  for_each_lane(where, [&](int lane) {
    Random own;
    own.set_state(0, random.state(lane));
    runs_.reseed(first_ + lane, own);
    random.set_state(lane, own.state(0));
  });
}

template <class R>
void ArrayRows<R>::begin_run(Mask<R> starting, BasicRandom<R>& random) {
  reseed(starting, random);
}

// A copy that is loaded into another learner then draws as the original would.
template <class R>
void ArrayRows<R>::begin_episode(Mask<R> starting, const BasicPercept<R>& /*percept*/,
                                 BasicRandom<R>& random) {
  reseed(starting, random);
  for_each_lane(starting, [&](int lane) { arrays_.first.values[first_ + lane] = 1; });
}

template <class R>
void ArrayRows<R>::act(const BasicPercept<R>& /*percept*/, std::span<R> action, BasicRandom<R>& /*random*/) {
  const float* rows = arrays_.action.values.data() + first_ * action.size();
  for (std::size_t k = 0; k < action.size(); ++k) {
    for (int lane = 0; lane < count_; ++lane) floats(&action[k])[lane] = rows[lane * action.size() + k];
  }
  std::fill_n(arrays_.first.values.begin() + first_, count_, 0.F);
}

template <class R>
void ArrayRows<R>::learn(const BasicPercept<R>& /*percept*/, const BasicFeedback<R>& feedback,
                         BasicRandom<R>& /*random*/) {
  const std::size_t width = arrays_.log_sum.width;
  for (std::size_t k = 0; k < width; ++k) {
    for (int lane = 0; lane < count_; ++lane) {
      const std::size_t at = (first_ + lane) * width + k;
      floats(&feedback.logs[k].sum)[lane] += std::exchange(arrays_.log_sum.values[at], 0.F);
      floats(&feedback.logs[k].count)[lane] += std::exchange(arrays_.log_count.values[at], 0.F);
    }
  }
}

template class ArrayRows<float>;
template class ArrayRows<Pack>;

}  // namespace metahill
