#pragma once

#include "metahill/study/job.hpp"

namespace metahill {

struct CheckResult {
  enum class Grade { pass, note, fail };

  std::string check;
  Grade grade = Grade::pass;
  std::string detail;
  std::string mend;  ///< of a failure
};

/// The conformance suite, for a registered learner on every world that it fits, or for an environment with
/// learners that between them use its channels. Each trial runs in a child process, so no other thread may be
/// running.
[[nodiscard]] std::vector<CheckResult> check(const Component& component);

[[nodiscard]] bool passes(const std::vector<CheckResult>& results);
[[nodiscard]] std::string check_text(const std::vector<CheckResult>& results);
[[nodiscard]] std::string check_json(const std::string& name, const std::vector<CheckResult>& results);

}  // namespace metahill
