#include <fmt/format.h>

#include "metahill/api/environment.hpp"
#include "python/bindings/bindings.hpp"

namespace metahill::python {
namespace {

/// Steps an Instance of metahill/_gymnasium.py. It calls the world itself, as a layer of Python in between
/// would cost a tenth of a cheap world's speed.
class GymnasiumWorld final : public Environment {
 public:
  GymnasiumWorld(const nb::object& instance, const Offer& offer)
      : instance_(instance),
        step_(instance.attr("env").attr("step")),
        reset_(instance.attr("reset")),
        observation_(instance.attr("observation")),
        as_action_(instance.attr("as_action")),
        senses_(nb::cast<nb::ndarray<const float>>(*observation_).data()),
        states_(offer.states),
        first_state_(attribute<int>(instance, "first_state")),
        forgets_(attribute<bool>(instance, "forgets")),
        chooses_(offer.action.kind == ActionKind::choice),
        first_choice_(attribute<int>(instance, "first_choice")) {}
  GymnasiumWorld(const GymnasiumWorld&) = delete;
  GymnasiumWorld& operator=(const GymnasiumWorld&) = delete;
  ~GymnasiumWorld() override {
    const nb::gil_scoped_acquire gil;
    // The run is over, so a failure to close is only printed.
    if (!nb::steal(PyObject_CallMethod(instance_->ptr(), "close", nullptr)).is_valid())
      PyErr_WriteUnraisable(instance_->ptr());
  }

  // Each episode has its own seed, so it starts alike whatever the learner did in those before.
  void begin_episode(bool /*starting*/, float /*trained*/, Random& tasks) override {
    in_python([&] { keep(values_of((*reset_)(tasks.bits()), 2, "reset")[0]); });
  }

  void observe(Percept& percept) override {
    percept.state = static_cast<float>(state_);
    if (states_ == 0) {
      std::copy_n(senses_, percept.senses.size(), percept.senses.begin());
    } else if (!percept.senses.empty()) {
      std::ranges::fill(percept.senses, 0.F);
      percept.senses[state_] = 1;
    }
  }

  float step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) override {
    std::ranges::copy(action, feedback.moved.begin());
    return in_python([&] {
      const nb::object taken = chooses_ ? nb::int_(first_choice_ + static_cast<int>(action[0]))
                                        : (*as_action_)(nb::bytes(action.data(), action.size_bytes()));
      const nb::tuple result = values_of((*step_)(taken), 5, "step");
      // As handles, so that NumPy's numbers and flags are converted rather than taken for Python's own.
      const nb::handle reward = result[1];
      const nb::handle terminated = result[2];
      const nb::handle truncated = result[3];
      keep(result[0]);
      feedback.reward = static_cast<float>(static_cast<double>(nb::float_(reward)));
      if (nb::bool_(terminated)) return code(Outcome::completed);
      return code(nb::bool_(truncated) ? Outcome::timeout : Outcome::running);
    });
  }

  bool carry(Carry& /*carry*/) override { return forgets_; }

 private:
  static nb::tuple values_of(const nb::object& result, std::size_t count, const char* method) {
    if (nb::isinstance<nb::tuple>(result) && nb::len(result) == count) return nb::borrow<nb::tuple>(result);
    throw std::runtime_error(
        fmt::format("the world's `{}` must return a tuple of {} values, as in Gymnasium 1", method, count));
  }

  void keep(nb::handle observation) {
    if (states_ == 0) {
      (*observation_)[nb::ellipsis()] = observation;
      return;
    }
    const std::int64_t state = static_cast<std::int64_t>(nb::int_(observation)) - first_state_;
    if (state < 0 || state >= states_)
      throw std::runtime_error(fmt::format("the observation {} is outside its space", state + first_state_));
    state_ = static_cast<int>(state);
  }

  Held instance_, step_, reset_, observation_, as_action_;
  const float* senses_;  ///< the values of `observation_`
  int states_, first_state_, state_ = 0;
  bool forgets_, chooses_;
  int first_choice_;
};

/// Stands for a WorldType of metahill/_gymnasium.py: a user's class.
class PythonWorlds final : public EnvironmentFactory {
 public:
  explicit PythonWorlds(nb::handle type)
      : EnvironmentFactory({.name = attribute<std::string>(type, "name"),
                            .summary = attribute<std::string>(type, "summary"),
                            .parameters = parameters_from(type.attr("parameters")),
                            .max_steps = 0}),
        type_(nb::borrow(type)),
        code_(attribute<std::string>(type, "digest")) {}

  [[nodiscard]] std::string code() const override { return code_; }
  [[nodiscard]] Isolation isolation() const override { return Isolation::process; }
  [[nodiscard]] World describe(const Parameters& parameters, Cache& /*cache*/) const override {
    return in_python([&] { return describe_gymnasium(type_->attr("source")(as_dict(parameters))); });
  }
  [[nodiscard]] std::unique_ptr<Environment> make(const EnvironmentSetup& setup) const override {
    return in_python(
        [&] { return make_gymnasium(type_->attr("source")(as_dict(setup.parameters)), setup.world); });
  }

 private:
  Held type_;
  std::string code_;
};

}  // namespace

std::shared_ptr<const EnvironmentFactory> environment_factory(nb::handle declared) {
  return std::make_shared<PythonWorlds>(declared);
}

World describe_gymnasium(nb::handle source) {
  const nb::object shape = source.attr("shape");
  const int choices = attribute<int>(shape, "choices");
  World world{.kind = "gymnasium",
              .offer = {.channels = {Channel::senses, Channel::reward},
                        .action = {choices > 0 ? ActionKind::choice : ActionKind::vector,
                                   numbered("action ", choices > 0 ? choices : attribute<int>(shape, "axes")),
                                   attribute<float>(shape, "limit")},
                        .states = attribute<int>(shape, "states")},
              .metrics = return_metrics(),
              .caveat = attribute<std::string>(shape, "caveat"),
              .aside = "steps"};
  world.metrics.push_back(control_metrics().front());
  world.metrics.back().better = Better::neither;
  for (const auto& [low, high] : attribute<std::vector<std::pair<float, float>>>(shape, "ranges"))
    world.offer.sense_ranges.push_back({low, high});
  world.offer.senses = numbered("x", static_cast<int>(world.offer.sense_ranges.size()));
  world.max_steps = attribute<int>(source, "max_steps");
  world.code = attribute<std::string>(source, "digest");
  return world;
}

std::unique_ptr<Environment> make_gymnasium(nb::handle source, const World& world) {
  return std::make_unique<GymnasiumWorld>(source.attr("instance")(), world.offer);
}

}  // namespace metahill::python
