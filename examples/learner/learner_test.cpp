#include <cstdio>

#include <metahill/check/bench_top.hpp>
#include <metahill/study/plugins.hpp>

// One step, worked by hand. Its argument is the plug-in.
int main(int /*count*/, char** arguments) try {
  metahill::load_plugin(arguments[1]);
  metahill::testing::BenchTop top(
      metahill::testing::job_of("landmark", "my-learner", {{"learning_rate", 0.5}}));
  top.percept.senses = {1, 0, 0, 0};
  top.feedback.teacher = {1, 0};
  top.act();
  top.learn();
  const float weight = top.get("w", 1)[0];
  std::printf("w = %g; 0.5 (1 - 0) 1 / (1 + 1) = 0.25\n", weight);
  return weight == 0.25F ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
