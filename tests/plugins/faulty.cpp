#include <algorithm>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <thread>

#include "metahill/api/learner.hpp"

// One learner that works on the landmark world, and a fault for each check and each kind of failed run.
namespace {

[[gnu::constructor]] void crash_while_loading_if_asked() {
  if (std::filesystem::exists("crash-while-loading")) std::raise(SIGSEGV);
}

using namespace metahill;

std::atomic<int> made = 0;

class Faulty final : public Learner {
 public:
  static AboutLearner about() {
    return {
        .name = "faulty",
        .summary = "Has the fault that is asked for",
        .parameters = {Parameter::text("fault", "none", ""), Parameter::real("rate", 0.1, "").within(0, 1),
                       Parameter::text("unless", "", "a file whose existence mends a crash")},
        .actions = {ActionKind::motors},
        .tuned_on = {"landmark"}};
  }
  static Needs needs(const Parameters& parameters, const Offer& /*offer*/) {
    if (parameters.text("fault") == "crashes-early") std::raise(SIGSEGV);
    return {.channels = {Channel::senses, Channel::teacher}};
  }

  explicit Faulty(const LearnerSetup& setup)
      : fault_(std::filesystem::exists(setup.parameters.text("unless")) ? "none"
                                                                        : setup.parameters.text("fault")),
        rate_(setup.parameters.real("rate")) {
    static std::vector<float> shared(8);
    if (fault_ == "shared") w_ = shared;
    if (fault_ == "range" && rate_ == 0) throw std::domain_error("a rate of 0 divides by zero");
    if (fault_ == "unseeded") extra_ = static_cast<float>(++made);
  }

  void begin_run(bool /*starting*/, Random& random) override {
    std::ranges::fill(w_, 0.F);
    unlucky_ = random.uniform() < 0.15F;
  }

  void act(const Percept& percept, std::span<float> action, Random& random) override {
    if (fault_ == "throws" || (fault_ == "sometimes-throws" && unlucky_))
      throw std::runtime_error("on purpose");
    if (fault_ == "crashes" && unlucky_) std::raise(SIGSEGV);
    while (fault_ == "hangs" && unlucky_) std::this_thread::sleep_for(std::chrono::seconds(1));
    if (fault_ == "allocates") litter_ = std::make_unique<float>();
    if (fault_ == "learns-in-act") extra_ += 1;
    for (std::size_t axis = 0; axis < 2; ++axis) {
      action[axis] = clip(10 * dot(w_.subspan(4 * axis, 4), percept.senses) + random.uniform(-1, 1), -1, 1);
    }
    if (fault_ == "too-far") action[0] *= 2;
    if (fault_ == "diverges" && rate_ > 0.5F) action[0] = NAN;
  }

  void learn(const Percept& percept, const Feedback& feedback, Random& /*random*/) override {
    for (std::size_t axis = 0; axis < 2; ++axis) {
      add_scaled(w_.subspan(4 * axis, 4), (fault_ == "backward" ? -rate_ : rate_) * feedback.teacher[axis],
                 percept.senses);
    }
  }

  void fields(Fields& visit) override {
    if (fault_ != "undeclared") visit.weights("w", w_);
    visit.weights("extra", extra_);
  }

 private:
  std::string fault_;
  float rate_, extra_ = 0;
  bool unlucky_ = false;
  std::unique_ptr<float> litter_;
  std::vector<float> own_ = std::vector<float>(8);
  std::span<float> w_ = own_;
};

METAHILL_REGISTER(Faulty);

}  // namespace
