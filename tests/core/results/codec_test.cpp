#include "metahill/results/codec.hpp"

#include <gtest/gtest.h>

namespace metahill::testing {
namespace {

Job measured_job() { return {.metrics = control_metrics(), .series = {"error"}, .key = "key"}; }

/// Episodes of one, two and four bytes, in stretches of each kind.
metahill::Run sample_run() {
  metahill::Run run{.seed = 3,
                    .total_steps = 77,
                    .metrics = {1, 2, 3},
                    .checkpoints = {{5, {4, 5, 6}, 60}},
                    .state = {0.5F},
                    .predictions = {{9, 1, -1}}};
  for (const std::uint32_t steps : {1U, 300U, 16'000'000U})
    run.episodes.insert(run.episodes.end(), 40, Episode::of(steps, Outcome::draw));
  run.series.assign(run.episodes.size(), 0.25F);
  return run;
}

TEST(Codec, KeepsEveryPartOfARun) {
  const Job job = measured_job();
  const metahill::Run run = unpack(job, pack(job, sample_run()), Detail::state).value();
  EXPECT_EQ(run.episodes, sample_run().episodes);
  EXPECT_EQ(run.checkpoints.at(0).steps_trained, 60);
  EXPECT_EQ(run.predictions.at(0).predicted, -1);
  EXPECT_TRUE(pack(job, run) == pack(job, sample_run()));
}

TEST(Codec, NoticesEveryFlippedBitAndARunInTheWrongPlace) {
  Job job = measured_job();
  PackedRun packed = pack(job, sample_run());
  for (std::string* part : {&packed.head, &packed.episodes, &packed.state}) {
    for (char& byte : *part) {
      byte ^= 4;
      ASSERT_FALSE(unpack(job, packed, Detail::state));
      byte ^= 4;
    }
  }
  EXPECT_TRUE(unpack(job, packed, Detail::state));
  ++packed.seed;
  EXPECT_FALSE(unpack(job, packed, Detail::metrics));
  --packed.seed;
  job.key = "another";
  EXPECT_FALSE(unpack(job, packed, Detail::metrics));
}

TEST(Reduce, TakesAllEpisodesTheLastFifthOrTheLast) {
  metahill::Run run;
  for (std::uint32_t steps = 1; steps <= 11; ++steps)
    run.episodes.push_back(Episode::of(steps, steps > 9 ? Outcome::timeout : Outcome::success));
  const auto value = [&](Metric::From from, const char* series) {
    return reduce({}, run, {.from = from, .series = series});
  };
  EXPECT_EQ(value(Metric::From::mean, "steps"), 6);
  EXPECT_EQ(value(Metric::From::late_mean, "steps"), 10);
  EXPECT_EQ(value(Metric::From::last, "steps"), 11);
  EXPECT_EQ(value(Metric::From::mean, "timeout"), 2 / 11.0);
  EXPECT_EQ(value(Metric::From::mean, "score"), 9 / 11.0);
}

}  // namespace
}  // namespace metahill::testing
