#include "metahill/runner/bookmarks.hpp"

#include <fstream>

#include <gtest/gtest.h>

#include "metahill/api/learner.hpp"
#include "metahill/results/codec.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/study/load.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

/// In the simple form. It moves ever less at random, by a count that `fields` may leave out.
class Annealer final : public Learner {
 public:
  static inline std::int64_t steps_of_all = 0;

  static AboutLearner about() {
    return {.name = "annealer", .parameters = {Parameter::flag("declared", true, "")}};
  }
  static Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) { return {}; }
  explicit Annealer(const LearnerSetup& setup) : declared_(setup.parameters.flag("declared")) {}

  void act(const Percept& /*percept*/, std::span<float> action, Random& random) override {
    random.fill_uniform(action, -1, 1);
    ++steps_of_all;
  }
  void learn(const Percept& /*percept*/, const Feedback& feedback, Random& /*random*/) override {
    mean_ += (feedback.moved[0] - mean_) / ++count_;
  }
  void fields(Fields& visit) override {
    visit.weights("mean", mean_);
    if (declared_) visit.activity("count", count_);
  }

 private:
  bool declared_;
  float mean_ = 0, count_ = 0;
};
METAHILL_REGISTER(Annealer);

/// Stops, as a kill would, once its runs have done so much of their budgets.
class CutShort final : public RunQueue {
 public:
  CutShort(const Pairing& pairing, int seeds, const Shelf& shelf = {}, double share = 2)
      : job_(pairing.job), seeds_(seeds), left_(share * seeds * pairing.job.episodes) {
    play(pairing, 0, *this, shelf);
  }
  std::map<int, PackedRun> runs;

  std::optional<int> take() override { return taken_ < seeds_ ? std::optional(++taken_) : std::nullopt; }
  [[nodiscard]] std::size_t expected() const override { return seeds_; }
  void deliver(Run run) override { runs[run.seed] = pack(job_, run); }
  bool go_on(std::int64_t done) override { return (left_ -= static_cast<double>(done)) > 0; }

 private:
  const Job& job_;
  int seeds_, taken_ = 0;
  double left_;
};

Pairing pairing_in(const std::string& study) { return Pairing(parse_study(study).cells[0].job); }

TEST(Bookmarks, ARunResumesToTheSameBits) {
  for (const auto& [study, seeds] : std::vector<std::pair<std::string, int>>{
           {"{episodes: 3000, evaluation: {every: 700, episodes: 2}, learners: barto-sutton, "
            "environments: {type: landmark, swap_at: 2900}}",
            64},
           {"{episodes: 400, learners: {type: alvis, networks: 1, practice: 6400}, environments: {type: "
            "trunk, long_search: 60, max_steps: 100, sensor_noise: 0.01, action_noise: 0.1, delay: 2}}",
            3},
           {"{episodes: 500, learners: samuel, environments: pincer}", 2},
           {"{steps: 30000, evaluation: {every_steps: 4096, episodes: 2}, environments: cart-pole, "
            "learners: {type: ppo, rollout: 100, epochs: 1, hidden_units: 8, standardise: true}}",
            2},
           {"{episodes: 100, evaluation: {every: 2, episodes: 1}, environments: mountain-car, learners: "
            "{type: sarsa, tiles: 70}}",
            2},
           {"{steps: 60000, environments: mountain-car, learners: sarsa}", 2},
           {"{episodes: 30000, environments: bandit, learners: q-learning}", 2},
           {"{episodes: 1000, environments: acrobot, learners: actor-critic}", 1},
           {"{episodes: 60, environments: {type: points, labels: random}, learners: perceptron}", 1},
           {"{episodes: 600, environments: {type: checkers, match_games: 2}, learners: {type: samuel, depth: "
            "1}}",
            1}}) {
    const Pairing pairing = pairing_in(study);
    const Sandbox box;
    const Shelf shelf{box.path("bookmarks"), 0};
    // Writing stretches the interval, so a slow disk may leave a file that is far back, but it leaves one.
    EXPECT_TRUE(CutShort(pairing, seeds, shelf, 0.7).runs.size() < static_cast<std::size_t>(seeds)) << study;
    ASSERT_TRUE(exists(shelf.folder)) << study;
    const auto files = [&] { return std::distance(std::filesystem::directory_iterator(shelf.folder), {}); };
    const auto before = files();
    EXPECT_TRUE(CutShort(pairing, seeds, {shelf.folder, 1e9}).runs == CutShort(pairing, seeds).runs) << study;
    EXPECT_EQ(files(), before) << "a run failed its proof in " << study;
  }
}

/// The steps that it takes to finish a run that was cut short, less those of an unbroken one.
std::int64_t extra_steps(const std::string& declared, bool damaged) {
  const Pairing pairing = pairing_in(
      "{episodes: 100, environments: landmark, learners: {type: annealer, declared: " + declared + "}}");
  const Sandbox box;
  const Shelf shelf{box.path("bookmarks"), 0};
  std::ignore = CutShort(pairing, 1, shelf, 0.9);
  if (damaged) std::fstream(shelf.file(pairing.job, 1)).seekp(100) << "xyz";
  Annealer::steps_of_all = 0;
  const CutShort resumed(pairing, 1, shelf);
  const std::int64_t steps = std::exchange(Annealer::steps_of_all, 0);
  EXPECT_TRUE(resumed.runs == CutShort(pairing, 1).runs);
  return steps - Annealer::steps_of_all;
}

TEST(Bookmarks, SaveTheWorkBeforeThem) { EXPECT_LT(extra_steps("true", false), 0); }
TEST(Bookmarks, OneThatIsDamagedIsPassedOver) { EXPECT_EQ(extra_steps("true", true), 0); }
TEST(Bookmarks, ALearnerThatHidesStateStartsAgain) { EXPECT_GT(extra_steps("false", false), 0); }

}  // namespace
}  // namespace metahill::testing
