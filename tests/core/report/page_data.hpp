#pragma once

#include <gmock/gmock.h>

#include "metahill/study/json_forms.hpp"
#include "tests/support/sandbox.hpp"

namespace metahill::testing {

/// What a page holds for its scripts to lay out.
class PageData {
 public:
  explicit PageData(const std::string& html) {
    const std::string opening = R"(id="page">)";
    const std::size_t start = html.find(opening) + opening.size();
    whole = Json::parse(html.substr(start, html.find("</script>", start) - start));
  }

  /// Runs the study into `out`, and reads its report.
  static PageData report(const Sandbox& box, const std::string& study) {
    const Finished run = box.run(study);
    if (run.status == 2) throw std::runtime_error(run.err);
    box.output({"report", "out"});
    return PageData(box.read("out/report.html"));
  }

  /// The blocks of that kind whose titles hold those words, in the page's order.
  [[nodiscard]] std::vector<Json> all(const std::string& kind, const std::string& title = "") const {
    std::vector<Json> found;
    std::vector<const Json*> waiting{&whole};
    while (!waiting.empty()) {
      const Json& node = *waiting.back();
      waiting.pop_back();
      if (node.is_object() && node.value("kind", "") == kind) {
        if (node.value("title", "").find(title) != std::string::npos) found.push_back(node);
      } else if (node.is_structured()) {
        for (auto child = node.rbegin(); child != node.rend(); ++child) waiting.push_back(&*child);
      }
    }
    return found;
  }
  [[nodiscard]] Json first(const std::string& kind, const std::string& title = "") const {
    return all(kind, title).at(0);
  }

  Json whole;
};

}  // namespace metahill::testing
