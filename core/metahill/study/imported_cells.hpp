#pragma once

#include <set>

#include "metahill/study/environments.hpp"
#include "metahill/study/imported.hpp"

namespace metahill {

/// Matches the files of a study's imported learners to its environments.
class ImportedCells {
 public:
  ImportedCells(const ValueReader& reader, const Plan& plan) : reader_(reader), plan_(plan) {}

  /// Gives the cell its job or, if the files hold nothing for its environment, makes it not applicable.
  /// Throws ParameterError.
  void fill(Cell& cell, const Block& block, const Variant& variant, const Venue& venue);

  /// A learner with no runs at all is a mistake, and rows for an environment that the study lacks get a
  /// warning.
  void check_all_are_used() const;

 private:
  struct Use {
    const Block* block = nullptr;
    bool has_runs = false;
    std::set<std::string> environments;  ///< that its files name
    std::set<Texts> monitor_files;       ///< that have found their environment
  };

  [[nodiscard]] Texts paths_in(const Variant& variant) const;

  const ValueReader& reader_;
  const Plan& plan_;
  std::map<int, Use> uses_;  ///< by learner
};

}  // namespace metahill
