#include <algorithm>

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/format.h>

#include "metahill/api/environment.hpp"
#include "metahill/support/numbers.hpp"

namespace metahill {
namespace {

struct Protocol {
  static constexpr std::size_t most_stimuli = 31, most_trials = 1'000'000;
  static constexpr std::uint32_t unconditioned = 1U << most_stimuli;

  Texts stimuli;
  std::vector<std::uint32_t> trials;  ///< a bit for each stimulus

  /// A phase such as "30 A+US", or "30 A / US" for two kinds of trial in turn.
  void add(const std::string& phase) {
    const std::size_t space = std::min(phase.find(' '), phase.size());
    const double count = parse_number(phase.substr(0, space)).value_or(0);
    if (count < 1 || count != std::floor(count)) refuse(phase, "start with a count");
    std::vector<std::uint32_t> round;
    for (const std::string& trial : split(phase.substr(space), "/")) {
      round.push_back(0);
      for (const std::string& name : split(trial, "+")) round.back() |= bit_of(name, phase);
    }
    if (static_cast<double>(trials.size()) + count * static_cast<double>(round.size()) > most_trials)
      refuse(phase, "that is past the limit of 1,000,000 trials");
    for (int i = 0; i < static_cast<int>(count); ++i) trials.insert(trials.end(), round.begin(), round.end());
  }

  std::uint32_t bit_of(const std::string& name, const std::string& phase) {
    if (name == "US" || name == "us") return unconditioned;
    if (name.empty() || name.find(' ') != std::string::npos)
      refuse(phase, "name each stimulus with one word");
    if (name.ends_with('-') || name.ends_with("−") || name == "UCS")
      refuse(phase, "write US in the trials that have it, and no sign in the others");
    const std::size_t index = std::ranges::find(stimuli, name) - stimuli.begin();
    if (index == most_stimuli) refuse(phase, "that is past the limit of 31 stimuli");
    if (index == stimuli.size()) stimuli.push_back(name);
    return 1U << index;
  }

  static Texts split(const std::string& text, const char* separator) {
    Texts parts;
    boost::split(parts, text, boost::is_any_of(separator));
    for (std::string& part : parts) boost::trim(part);
    return parts;
  }

  [[noreturn]] static void refuse(const std::string& phase, const char* mend) {
    throw ParameterError("protocol",
                         fmt::format("'{}' will not do; {}, as in '30 A+B+US' or '30 A / US'", phase, mend));
  }
};

/// Pavlov's experiment. The learner senses the conditioned stimuli and answers with V, its expectation of the
/// unconditioned one, which is the teacher. From V = 0.5 it counts as responding.
class Conditioning final : public Environment {
 public:
  static AboutEnvironment about() {
    return {
        .name = "conditioning",
        .summary = "Pavlovian trials, by a protocol that the study writes; it sets the number of episodes",
        .parameters = {Parameter::texts(
            "protocol", {"30 A+US"},
            "phases: a count, then stimuli joined by +; / alternates kinds of trial")},
        .episodes = 30,
        .control = false};
  }

  static World describe(const Parameters& parameters, Cache& /*cache*/) {
    const auto protocol = std::make_shared<Protocol>();
    for (const std::string& phase : parameters.texts("protocol")) protocol->add(phase);
    if (protocol->stimuli.empty())
      throw ParameterError("protocol", "it needs a stimulus other than US, as in '30 A+US'");
    World world{.kind = "conditioning",
                .offer = {.channels = {Channel::senses, Channel::teacher},
                          .action = {ActionKind::pattern, {"V"}},
                          .senses = protocol->stimuli},
                .metrics = {{"late_error", "mean |US - V| in the last fifth of the trials", Better::lower,
                             Metric::From::late_mean, "error", 0},
                            {.name = "trials_to_respond",
                             .meaning = "trials before the first conditioned response",
                             .better = Better::neither,
                             .of_training = true},
                            {.name = "unrewarded_responses",
                             .meaning = "conditioned responses that no US followed",
                             .better = Better::neither,
                             .of_training = true}},
                .headline = "late_error",
                .curve = "V",
                .episode_noun = "trial",
                .episodes = static_cast<int>(protocol->trials.size()),
                .series = {"V", "error"},
                .data = protocol};
    for (const std::string& name : protocol->stimuli)
      world.metrics.push_back({"V_" + name, "V for " + name + " alone, at the end", Better::neither});
    return world;
  }

  explicit Conditioning(const EnvironmentSetup& setup) : protocol_(setup.world.data_as<Protocol>()) {}

  void begin_episode(bool /*starting*/, float trained, Random& /*tasks*/) override {
    trial_ = protocol_.trials[std::min(static_cast<std::size_t>(trained), protocol_.trials.size() - 1)];
  }
  void observe(Percept& percept) override { present(trial_, percept); }
  void teach(std::span<float> correct) override { correct[0] = us(); }

  float step(std::span<const float> action, Feedback& feedback, Random& /*noise*/) override {
    v_ = feedback.moved[0] = action[0];
    responded_ = responded_ || v_ >= 0.5F;
    before_responding_ += responded_ ? 0 : 1;
    unrewarded_ += v_ >= 0.5F && us() == 0 ? 1 : 0;
    return code(Outcome::completed);
  }

  bool end_episode(bool /*ending*/, std::span<float> series) override {
    series[0] = v_;
    series[1] = abs(us() - v_);
    return false;
  }

  bool carry(Carry& carry) override {
    carry(responded_, before_responding_, unrewarded_);
    return true;
  }

  void measure(int /*lane*/, Probe& learner, Measures& measures) override {
    measures.set("trials_to_respond", before_responding_);
    measures.set("unrewarded_responses", unrewarded_);
    for (std::size_t i = 0; i < protocol_.stimuli.size(); ++i) {
      present(1U << i, learner.percept());
      measures.set("V_" + protocol_.stimuli[i], learner.act()[0]);
    }
  }

 private:
  static void present(std::uint32_t trial, Percept& percept) {
    for (std::size_t i = 0; i < percept.senses.size(); ++i)
      percept.senses[i] = static_cast<float>(trial >> i & 1U);
  }
  [[nodiscard]] float us() const { return indicator((trial_ & Protocol::unconditioned) != 0); }

  const Protocol& protocol_;
  std::uint32_t trial_ = 0;
  float v_ = 0;
  bool responded_ = false;
  int before_responding_ = 0, unrewarded_ = 0;
};

METAHILL_REGISTER(Conditioning);

}  // namespace
}  // namespace metahill
