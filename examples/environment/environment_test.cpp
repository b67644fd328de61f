#include <cstdio>

#include <metahill/check/bench_top.hpp>
#include <metahill/study/plugins.hpp>

// With one cell on each side, a step toward the exit ends the episode. Its argument is the plug-in.
int main(int /*count*/, char** arguments) try {
  metahill::load_plugin(arguments[1]);
  metahill::testing::BenchTop top(
      metahill::testing::job_of("my-environment", "perceptron", {}, {{"reach", 1.0}}));
  top.begin();
  const float toward_exit = top.percept.senses[0] - top.percept.senses[1];
  return top.step({toward_exit}) == metahill::Outcome::success ? 0 : 1;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
