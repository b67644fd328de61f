#pragma once

#include <functional>

#include "metahill/prose/ranking.hpp"

namespace metahill {

/// Something that a reader of the figures must know, said once for all the learners that it is true of.
struct Note {
  struct Subject {
    int cell = 0;
    std::string detail;  ///< its own figures, if any: "3 of 50 runs"
  };

  std::string text;
  std::vector<Subject> subjects;
  bool of_all = false;  ///< it is about several learners, and none of those asked about is left out

  /// "all learners", or "alvis (3 of 50 runs), hebb (9 of 50 runs)". A long list is cut short.
  [[nodiscard]] std::string who(const std::function<std::string(int cell)>& name_of) const;
};

/// Failures, missing values, stuck runs, time-outs, setbacks, tuning and caveats of those rows' learners.
[[nodiscard]] std::vector<Note> notes_on(const Analysis& analysis, std::span<const RankingRow> rows);

/// One cell's notes as a paragraph.
[[nodiscard]] std::string notes_text(const Analysis& analysis, int cell);

/// Empty if every run is stored.
[[nodiscard]] std::string unfinished_note(const Results& results);

}  // namespace metahill
