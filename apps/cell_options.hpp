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
    return find_cell(results.plan(), environment, learner);
  }
};

}  // namespace metahill::cli
