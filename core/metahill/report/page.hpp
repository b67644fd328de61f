#pragma once

#include <filesystem>

#include <fmt/format.h>

#include "metahill/report/svg.hpp"
#include "metahill/study/json_forms.hpp"

namespace metahill {

/// Holds the page's scripts and style, and the Vega libraries.
[[nodiscard]] std::filesystem::path report_assets();

/// One HTML file that opens offline.
class Page {
 public:
  /// Every argument is escaped, so only `markup` itself can hold tags.
  template <class... Words>
  void add(const char* markup, const Words&... words) {
    body_ += fmt::format(fmt::runtime(markup), escaped(fmt::to_string(words))...);
  }
  /// A chart, a player or a drawing, by its "kind"; web/page.js draws it.
  void add_figure(Json figure);

  [[nodiscard]] std::string html(const std::string& title) const;

 private:
  std::string body_;
  Json figures_ = Json::array();
  bool has_charts_ = false;
};

}  // namespace metahill
