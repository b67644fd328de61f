#include <atomic>

#include "metahill/api/environment.hpp"

// One sound world, and a fault for each check of a world.
namespace {

using namespace metahill;

std::atomic<int> episodes_begun = 0;

template <class R>
class FaultyWorld final : public BasicEnvironment<R> {
 public:
  static AboutEnvironment about() {
    return {
        .name = "faulty-world",
        .summary = "Has the fault that is asked for",
        .parameters = {Parameter::text("fault", "none", ""), Parameter::real("length", 4, "").within(0, 8)}};
  }
  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    World world{.offer = {.channels = {Channel::senses, Channel::payoff},
                          .action = {ActionKind::motors, {"x"}},
                          .senses = {"left"},
                          .states = 1}};
    world.metrics.push_back({"never_set"});
    if (parameters.text("fault") == "headline") world.headline = "speed";
    if (parameters.text("fault") == "unset") world.headline = "never_set";
    return world;
  }

  explicit FaultyWorld(const EnvironmentSetup& setup)
      : fault_(setup.parameters.text("fault")), length_(setup.parameters.real("length")) {
    if (fault_ == "range" && length_ == 0) throw std::domain_error("it has no length");
  }

  void begin_episode(Mask<R> starting, R /*trained*/, BasicRandom<R>& tasks) override {
    const R length = fault_ == "unseeded" ? R(static_cast<float>(++episodes_begun % 7))
                                          : tasks.uniform(0, length_, starting);
    left_ = fault_ == "leaks" ? length : select(starting, length + begun_, left_);
    begun_ += indicator(starting);
  }
  void begin_run(Mask<R> starting, int /*seed*/, BasicRandom<R>& /*layout*/) override {
    begun_ = select(starting, 0.F, begun_);
  }
  bool carry(Carry& carry) override {
    if (fault_ != "forgets") carry(begun_);
    return true;
  }

  void observe(BasicPercept<R>& percept) override {
    percept.state = fault_ == "state" ? 1.F : 0.F;
    percept.payoff = -left_;
    if (fault_ == "resizes") percept.senses.resize(1);
    if (!percept.senses.empty()) percept.senses[0] = fault_ == "not-finite" ? R(NAN) : left_;
  }

  R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& /*noise*/) override {
    feedback.moved[0] = action[0];
    feedback.payoff = -(left_ -= 1.F);
    return select(left_ <= 0.F, fault_ == "outcome" ? 9 : code(Outcome::success), code(Outcome::running));
  }

 private:
  R left_ = 0.F, begun_ = 0.F;
  std::string fault_;
  float length_;
};

METAHILL_REGISTER(FaultyWorld);

}  // namespace
