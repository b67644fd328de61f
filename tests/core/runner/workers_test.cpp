#include <csignal>
#include <map>
#include <numeric>
#include <thread>

#include <gmock/gmock.h>

#include "metahill/api/cache.hpp"
#include "metahill/check/bench_top.hpp"
#include "metahill/runner/child.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/runner/tasks.hpp"
#include "metahill/support/stopping.hpp"

namespace metahill::testing {
namespace {

using namespace std::chrono_literals;

TEST(Child, ReturnsItsAnswerWholeOrSaysHowItEnded) {
  const Child::Message answer{"", std::string(300'000, 'x'), std::string("a\0b", 3)};
  EXPECT_EQ(in_child([&] { return Child::Message(answer); }, 60s), answer);
  const auto ending = [](const std::function<void()>& work, std::chrono::seconds most) -> std::string {
    try {
      std::ignore = in_child([&] { return work(), Child::Message(); }, most);
      return "";
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  EXPECT_EQ(ending([] { throw std::logic_error("no"); }, 60s), "it threw: no");
  EXPECT_EQ(ending([] { std::_Exit(7); }, 60s), "it ended the process, with status 7");
  EXPECT_THAT(ending([] { std::raise(SIGKILL); }, 60s), ::testing::StartsWith("it crashed"));
  EXPECT_EQ(ending([] { std::this_thread::sleep_for(1h); }, 0s), "it did not finish within 0 s");
}

/// A factory made at run time, of a learner that never finishes being made.
struct Endless final : LearnerFactory {
  Endless() : LearnerFactory({.name = "endless", .actions = {ActionKind::choice}}) {}
  [[nodiscard]] std::string code() const override { return "1"; }
  [[nodiscard]] Isolation isolation() const override { return Isolation::thread; }
  [[nodiscard]] Needs needs(const Parameters& /*parameters*/, const Offer& /*offer*/) const override {
    return {};
  }
  [[nodiscard]] std::unique_ptr<Learner> make(const LearnerSetup& /*setup*/) const override {
    for (;; std::this_thread::sleep_for(1ms)) stop_if_asked();
  }
};

struct Inbox final : Receiver {
  void receive_layout(const Job& /*job*/, const std::string& /*layout*/) override { laid_out = true; }
  void receive(const Job& /*job*/, const PackedRun& run) override {
    EXPECT_EQ(std::this_thread::get_id(), owner);
    EXPECT_TRUE(runs.emplace(run.seed, run).second) << "seed " << run.seed << " came twice";
  }
  bool go_on(std::int64_t more) override {
    episodes += more;
    return patient;
  }

  std::thread::id owner = std::this_thread::get_id();
  std::map<int, PackedRun> runs;
  std::int64_t episodes = 0;
  bool laid_out = false, patient = true;
};

class Teams : public ::testing::TestWithParam<decltype(&play_on_threads)> {};

TEST_P(Teams, DeliverEachRunOnceAsItIsAlone) {
  Job wanted = job_of("landmark", "hebb");
  wanted.episodes = 5;
  const Pairing pairing(wanted);
  std::vector<int> seeds(150);
  std::iota(seeds.begin(), seeds.end(), 1);
  Inbox inbox;
  EXPECT_TRUE(GetParam()(std::vector{Task{&pairing.job, seeds}}, {3, 0, pairing.cache}, inbox));
  ASSERT_EQ(inbox.runs.size(), seeds.size());
  EXPECT_EQ(inbox.episodes, 5 * 150);
  EXPECT_TRUE(inbox.laid_out);
  for (const metahill::Run& run : play(pairing, seeds))
    EXPECT_TRUE(inbox.runs[run.seed] == pack(pairing.job, run));
}

TEST_P(Teams, StopEvenWithinAConstructor) {
  if (!learner_types().contains("endless")) add_type(std::make_shared<Endless>());
  const Pairing pairing(job_of("counter", "endless"));
  Inbox inbox;
  inbox.patient = false;
  EXPECT_FALSE(GetParam()(std::vector{Task{&pairing.job, {1, 2}}}, {2, 0, pairing.cache}, inbox));
  EXPECT_TRUE(inbox.runs.empty());
}

INSTANTIATE_TEST_SUITE_P(ThreadsAndProcesses, Teams, ::testing::Values(play_on_threads, play_in_processes));

}  // namespace
}  // namespace metahill::testing
