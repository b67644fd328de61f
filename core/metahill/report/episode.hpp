#pragma once

#include "metahill/export/table_writer.hpp"
#include "metahill/results/results.hpp"
#include "metahill/runner/replay.hpp"

namespace metahill {

/// One episode of a stored run, or all of them, played again.
class EpisodeView {
 public:
  /// `episode` is a number, "last", "longest" or "all". Throws InputError if there is no such one.
  EpisodeView(const Results& results, int cell, int seed, const std::string& episode);

  [[nodiscard]] std::string html() const;
  /// The episode's end; with `steps`, those steps laid over each other.
  [[nodiscard]] std::string svg(const std::vector<int>& steps) const;
  /// In the field's own notation, such as PDN.
  [[nodiscard]] std::string transcript() const;
  /// Each step's inputs and action, and the weights after it.
  void write_steps(TableWriter& out) const;

 private:
  void require_single() const;

  const Results& results_;
  const Cell& cell_;
  Run run_;
  Pairing pairing_;
  int first_ = 1, last_ = 1;
};

}  // namespace metahill
