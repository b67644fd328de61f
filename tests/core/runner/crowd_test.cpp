#include <numeric>

#include <gtest/gtest.h>

#include "metahill/check/bench_top.hpp"
#include "metahill/results/codec.hpp"
#include "metahill/runner/array_learner.hpp"
#include "metahill/runner/batch.hpp"
#include "metahill/runner/play.hpp"

namespace metahill::testing {
namespace {

int calls_of_act = 0;

/// Wanders, and sums its first sense. Its bytes grow with every step, as a table of states would.
class Diarist final : public ArrayLearner {
 public:
  explicit Diarist(std::shared_ptr<Arrays> arrays) : arrays_(std::move(arrays)), diaries_(arrays_->rows) {}

  void act() override {
    ++calls_of_act;
    arrays_->draw(Arrays::Draw::normal, arrays_->action.values, {});
  }
  void learn() override {
    const Array& senses = *std::ranges::find(arrays_->next, "senses", &Array::name);
    for (int row = 0; row < arrays_->rows; ++row) {
      diaries_[row] += static_cast<char>(static_cast<int>(100 * senses.values[row * senses.width]));
      arrays_->log_sum.values[row] += static_cast<float>(diaries_[row].size());
      arrays_->log_count.values[row] += 1;
    }
  }
  State save(int row) override {
    return {{{"pages", {1}, {static_cast<float>(diaries_[row].size())}}}, diaries_[row]};
  }
  void load(int row, const std::string& bytes) override { diaries_[row] = bytes; }

 private:
  std::shared_ptr<Arrays> arrays_;
  std::vector<std::string> diaries_;
};

struct Diarists final : ArrayFactory {
  Diarists() : ArrayFactory({.name = "diarist"}, {"pages"}, 50) {}

  [[nodiscard]] std::string code() const override { return ""; }
  [[nodiscard]] Isolation isolation() const override { return Isolation::thread; }
  [[nodiscard]] Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) const override {
    return {.channels = {Channel::senses}, .series = series};
  }
  [[nodiscard]] std::unique_ptr<ArrayLearner> make_for_arrays(const LearnerSetup& /*setup*/,
                                                              std::shared_ptr<Arrays> arrays) const override {
    return std::make_unique<Diarist>(std::move(arrays));
  }
};

const bool diarist_registered = (add_type(std::make_shared<Diarists>()), true);

std::vector<Run> play_first(const Pairing& pairing, int count) {
  std::vector<int> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 1);
  return play(pairing, seeds);
}

TEST(Crowd, OneCallServesAllItsRuns) {
  Job job = job_of("landmark", "diarist", {}, {{"max_steps", 10.0}});
  job.steps = 40;
  calls_of_act = 0;
  for (const metahill::Run& run : play_first(Pairing(job), 70)) {
    EXPECT_EQ(run.total_steps, 40);
    EXPECT_EQ(run.state.front(), 40);
  }
  EXPECT_EQ(calls_of_act, 2 * 40);
}

TEST(Crowd, ARunIsTheSameAsInABatchOfItsOwn) {
  Job job = job_of("landmark", "diarist", {}, {{"max_steps", 30.0}});
  job.episodes = 5;
  const Pairing pairing(job);
  const std::vector<metahill::Run> together = play_first(pairing, 70);
  for (const int seed : {1, 37, 70}) {
    Batch<Pack> batch(pairing, 0);
    for (batch.start({seed}); !batch.idle();) batch.advance(100);
    EXPECT_EQ(pack(pairing.job, batch.take_played().front().run), pack(pairing.job, together[seed - 1]));
  }
}

TEST(Crowd, BytesOfAnyLengthAreCopied) {
  const Pairing pairing(job_of("landmark", "diarist"));
  const auto original = make_learner<float>(pairing, 0);
  BenchTop top(pairing.job);
  for (int step = 1; step < 8; ++step) {
    top.next.senses[0] = static_cast<float>(step - 4) / 4;
    top.learn();
    load_state(*original, 0, save_state(*top.learner));
    EXPECT_EQ(save_state(*original), save_state(*top.learner));
    EXPECT_EQ(save_state(*original).front(), step);
  }
}

}  // namespace
}  // namespace metahill::testing
