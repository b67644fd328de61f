#pragma once

#include "apps/command.hpp"
#include "metahill/results/results.hpp"

namespace metahill::cli {

/// The arguments that choose one cell of a results folder.
struct CellOptions {
  std::string folder, environment, learner;

  void declare(Arguments& arguments) {
    arguments.required("dir", folder, "A results folder");
    arguments.optional("--env", environment, "Not needed if the study has one");
    arguments.optional("--learner", learner, "Likewise");
  }
  [[nodiscard]] int index_in(const Results& results) const {
    const int index = find_cell(results.plan(), environment, learner);
    if (!results.plan().cells[index].job.imported) return index;
    throw InputError(
        "its runs are imported, so only their steps and returns are known; `metahill export` has those");
  }
};

}  // namespace metahill::cli
