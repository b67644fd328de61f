#include <gmock/gmock.h>

#include "metahill/api/registry.hpp"
#include "metahill/check/check.hpp"
#include "metahill/study/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {
namespace {

TEST(Conformance, EverythingRegisteredPasses) {
  const auto check_all = [](const auto& types) {
    for (const auto& entry : types) {
      if (entry.first == "gymnasium") continue;  // tests/python checks it
      const std::vector<CheckResult> results = check({entry.first});
      EXPECT_TRUE(passes(results)) << entry.first << "\n" << check_text(results);
      EXPECT_GE(results.size(), 6) << entry.first;
    }
  };
  check_all(learner_types());
  check_all(environment_types());
}

Texts failed_checks(const std::string& component, const std::string& fault) {
  const Finished finished = Sandbox().metahill(
      {"check", component, "--plugin", faulty_plugin(), "--set", "fault=" + fault, "--json"});
  const auto answer = nlohmann::json::parse(finished.out);
  Texts failed;
  for (const auto& result : answer["checks"]) {
    if (result["verdict"] == "fail" && !result["mend"].get<std::string>().empty())
      failed.push_back(result["check"]);
  }
  EXPECT_EQ(finished.status, failed.empty() ? 0 : 1);
  return failed;
}

TEST(Conformance, EachCheckCatchesItsBrokenWorld) {
  EXPECT_THAT(failed_checks("faulty-world", "none"), ::testing::IsEmpty());
  for (const auto& [fault, caught_by] :
       std::vector<std::pair<std::string, std::string>>{{"headline", "its description agrees with itself"},
                                                        {"outcome", "runs"},
                                                        {"unset", "runs"},
                                                        {"not-finite", "percepts are sound"},
                                                        {"resizes", "percepts are sound"},
                                                        {"state", "percepts are sound"},
                                                        {"unseeded", "same seed, same result"},
                                                        {"leaks", "no state shared between runs or threads"},
                                                        {"forgets", "a run resumes from a bookmark"},
                                                        {"range", "the ends of each range work"}}) {
    EXPECT_THAT(failed_checks("faulty-world", fault), ::testing::Contains(caught_by)) << fault;
  }
}

TEST(Conformance, EachCheckCatchesItsBrokenLearner) {
  EXPECT_THAT(failed_checks("faulty", "none"), ::testing::IsEmpty());
  for (const auto& [fault, caught_by] :
       std::vector<std::pair<std::string, std::string>>{{"throws", "runs"},
                                                        {"too-far", "actions are finite and in range"},
                                                        {"unseeded", "same seed, same result"},
                                                        {"shared", "no state shared between runs or threads"},
                                                        {"shared", "a copy is independent"},
                                                        {"learns-in-act", "a frozen copy does not learn"},
                                                        {"undeclared", "state saves and loads"},
                                                        {"range", "the ends of each range work"},
                                                        {"backward", "it beats random where it claims to"}}) {
    EXPECT_THAT(failed_checks("faulty", fault), ::testing::Contains(caught_by)) << fault;
  }
}

TEST(Conformance, TheReferenceIsNotStale) {
  EXPECT_TRUE(Sandbox().read(source_path("docs/reference.md")) == reference_markdown())
      << "run: metahill describe --all > docs/reference.md";
}

}  // namespace
}  // namespace metahill::testing
