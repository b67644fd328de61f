#pragma once

#include "metahill/report/charts.hpp"
#include "metahill/report/page.hpp"
#include "metahill/report/pictures.hpp"

namespace metahill {

/// What the report and the gallery both say about a study.
class Sections {
 public:
  Sections(Page& written, const Analysis& study, const std::shared_ptr<Cache>& cache);

 protected:
  static constexpr std::size_t most_environments = 12, most_ranked = 20;

  void claims();
  std::vector<Json> requested_pictures();
  /// The best cells of each environment, as many as the budget allows.
  void portraits(bool players, std::size_t budget);
  void add_figures(const std::vector<Json>& figures);

  Page& page;
  const Analysis& analysis;
  const Plan& plan;
  Charts charts;
  Pictures pictures;
  std::vector<Ranking> found;  ///< for each environment that is shown
};

}  // namespace metahill
