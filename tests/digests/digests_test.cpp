#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "metahill/api/cache.hpp"
#include "metahill/check/partners.hpp"
#include "metahill/runner/play.hpp"
#include "metahill/support/digest.hpp"
#include "tests/support/sandbox.hpp"

// Pins the bits of a short run of every learner on every world that it fits. After a change that is meant to
// alter runs, `scripts/regenerate` writes the files beside this one again, and the commit says why.
namespace metahill::testing {
namespace {

template <class Values>
void append_bytes(std::string& bytes, const Values& values) {
  bytes.append(reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes());
}

/// CPUs differ in the sign that they give a NaN.
std::vector<float> with_one_nan(std::vector<float> values) {
  std::ranges::replace_if(
      values, [](float value) { return std::isnan(value); }, std::numeric_limits<float>::quiet_NaN());
  return values;
}

Job short_job(const std::string& world, const std::string& learner) {
  constexpr int episodes = 12;
  Job job{example_of(world).value_or(Component{world}), {learner}, episodes};
  // Otherwise it would make no update on some worlds, and take minutes under an emulator on others.
  if (learner == "ppo") {
    job.learner.parameters.values = {{"rollout", 128.0}, {"epochs", 2.0}};
    job.environment.parameters.values["max_steps"] = 40.0;
  }
  return job;
}

std::string digest_of_runs(const Pairing& pairing) {
  std::string bytes;
  for (const Run& run : play(pairing, {1, 2, 3})) {
    EXPECT_EQ(run.status, Status::ok) << run.message;
    append_bytes(bytes, run.episodes);
    append_bytes(bytes, with_one_nan(run.series));
    append_bytes(bytes, run.state);
    for (const double metric : run.metrics) bytes += std::isnan(metric) ? "none" : fmt::to_string(metric);
  }
  return digest(bytes).substr(0, 16);
}

/// A line for each world that the learner fits.
std::string digests_of(const std::string& learner, const std::shared_ptr<Cache>& cache) {
  std::string lines;
  for (const auto& [name, type] : environment_types()) {
    std::optional<Pairing> pairing = pairing_if_fit(short_job(name, learner), cache);
    if (!pairing) continue;
    const std::string in_lanes = digest_of_runs(*pairing);
    lines += fmt::format("{} {}\n", in_lanes, name);
    // A run's identity does not say whether the learner's own lanes played it.
    if (!pairing->in_lanes() || !pairing->learner_has_lanes()) continue;
    pairing->one_at_a_time = true;
    EXPECT_EQ(digest_of_runs(*pairing), in_lanes) << learner << " on " << name << ", one run at a time";
  }
  return lines;
}

TEST(Digests, EveryPairPlaysAsItIsStored) {
  if (!loaded_level().has_fma) GTEST_SKIP() << "a CPU without FMA rounds differently";
  const auto cache = std::make_shared<Cache>();
  for (const auto& [learner, type] : learner_types()) {
    const std::filesystem::path path = source_path("tests/digests/" + learner + ".txt");
    const std::string computed = digests_of(learner, cache);
    if (std::getenv("METAHILL_REGENERATE") != nullptr) std::ofstream(path) << computed;
    std::ostringstream stored;
    stored << std::ifstream(path).rdbuf();
    EXPECT_EQ(computed, stored.str()) << learner << " plays otherwise, or a pair has no digest";
  }
}

}  // namespace
}  // namespace metahill::testing
