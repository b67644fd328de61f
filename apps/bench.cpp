#include <cmath>

#include <fmt/format.h>

#include "apps/study_options.hpp"
#include "metahill/check/partners.hpp"
#include "metahill/microbench/microbench.hpp"
#include "metahill/study/json_forms.hpp"
#include "metahill/study/load.hpp"

namespace metahill::cli {
namespace {

class Bench final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.repeated("learners", learners_, "As `metahill list` shows them");
    arguments.required("--env", environment_, "The environment's type");
    arguments.repeated("--set", settings_, "KEY=VALUE for the learners");
    arguments.repeated("--set-env", environment_settings_, "KEY=VALUE for the environment");
    arguments.integer("--episodes", episodes_, 1, 1'000'000, "Of each run in the whole loop; by default 100");
    arguments.real("--seconds", options_.seconds, 1e-6, 100, "Of each of five rounds; by default 0.04");
    arguments.flag("--single", options_.single, "Run built-ins one at a time, as a simple plug-in runs");
    arguments.flag("--json", json_, "Print JSON");
    declare_plugins(arguments, plugins_);
  }

  int run() override {
    load_plugins(plugins_);
    options_.allocations = allocation_counter();
    if (learners_.empty()) throw InputError("name at least one learner");
    const std::string& type = environment_type(environment_).about.name;
    const std::optional<Component> example = environment_settings_.empty() ? example_of(type) : std::nullopt;
    const Component environment = example ? *example : parse_component(type, environment_settings_);
    std::vector<Job> jobs;
    for (const std::string& name : learners_)
      jobs.push_back(
          Pairing({environment, parse_component(learner_type(name).about.name, settings_), episodes_}).job);

    if (!json_)
      fmt::print("{:<22}{:<7}{:>10}{:>9}{:>16}{:>7}\n", "learner", "part", "ns/step", "spread", "allocs/step",
                 "lanes");
    Json rows = Json::array();
    for (const Job& job : jobs) {
      for (const auto& [learner, part, lanes, nanoseconds, spread, allocations] : microbench(job, options_)) {
        if (!json_)
          fmt::print("{:<22}{:<7}{:>10.2f}{:>9.2f}{:>16}{:>7}\n", learner, part, nanoseconds, spread,
                     std::isnan(allocations) ? "-" : fmt::format("{:.3f}", allocations), lanes);
        rows.push_back({{"learner", learner},
                        {"environment", type},
                        {"part", part},
                        {"ns_per_step", nanoseconds},
                        {"spread_ns", spread},
                        {"allocations_per_step", allocations},
                        {"lanes", lanes}});
      }
    }
    if (json_) fmt::print("{}\n", dumped(rows, 2));
    return exit_done;
  }

 private:
  Texts learners_, settings_, environment_settings_, plugins_;
  std::string environment_;
  int episodes_ = 100;
  BenchOptions options_;
  bool json_ = false;
};

const Registered<Bench> bench_command("bench", "Time learners' act and learn, and the whole loop");

}  // namespace
}  // namespace metahill::cli
