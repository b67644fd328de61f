#pragma once

#include "metahill/study/job.hpp"

namespace metahill {

struct Finding {
  enum class Verdict { pass, note, fail };

  std::string check;
  Verdict verdict = Verdict::pass;
  std::string detail;
  std::string mend;  ///< of a failure
};

/// The conformance suite, for a registered learner on every world that it fits, or for an environment with
/// learners that between them use its channels. Each trial runs in a child process, so no other thread may be
/// running.
[[nodiscard]] std::vector<Finding> check(const Component& component);

[[nodiscard]] bool passes(const std::vector<Finding>& findings);
[[nodiscard]] std::string findings_text(const std::vector<Finding>& findings);
[[nodiscard]] std::string findings_json(const std::string& name, const std::vector<Finding>& findings);

}  // namespace metahill
