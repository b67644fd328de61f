#include "metahill/report/cast.hpp"

#include <numeric>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

namespace metahill {
namespace {

/// In a sweep of one learner, the settings are all that differs.
Texts labels_of(const Plan& plan) {
  const bool one_family = std::ranges::all_of(
      plan.learners, [&](const Entry& entry) { return entry.family == plan.learners[0].family; });
  Texts labels;
  for (const Entry& entry : plan.learners) {
    const std::string settings = label_of(entry.swept);
    const std::string spaced = boost::replace_all_copy(settings, ",", ", ");
    if (settings.empty()) {
      labels.push_back(entry.title);
    } else {
      labels.push_back(
          one_family ? spaced : boost::replace_last_copy(entry.title, "[" + settings + "]", " " + spaced));
    }
  }
  if (std::set(labels.begin(), labels.end()).size() < labels.size())
    std::ranges::transform(plan.learners, labels.begin(), &Entry::name);
  std::set<int> imported;
  for (const Cell& cell : plan.cells) {
    if (cell.job.imported && imported.insert(cell.learner).second) labels[cell.learner] += " (imported)";
  }
  return labels;
}

}  // namespace

Cast::Cast(const Analysis& study)
    : analysis(study),
      plan(study.plan),
      labels_(labels_of(plan)),
      marks_(labels_.size(), -1),
      best_places_(labels_.size(), static_cast<int>(labels_.size())) {
  choose_marks();
}

/// Learners that are in colour on one environment get different colours, as far as their other environments
/// allow. A colour that is used again comes with the next dash pattern.
void Cast::choose_marks() {
  std::array<int, colours> uses{};
  const auto give = [&](int& mark, const std::set<int>& taken) {
    std::array<int, colours> all{};
    std::iota(all.begin(), all.end(), 0);
    const int colour =
        std::ranges::min(all, {}, [&](int one) { return std::pair(taken.contains(one), uses.at(one)); });
    mark = colour + colours * uses.at(colour)++;
  };
  if (std::ssize(marks_) <= colours) std::iota(marks_.begin(), marks_.end(), 0);
  for (std::size_t environment = 0; environment < plan.environments.size(); ++environment) {
    const std::vector<int> cells = ranked(environment);
    const std::span<const int> best = std::span(cells).first(std::min<std::size_t>(cells.size(), colours));
    std::set<int> taken;
    for (const int cell : best) taken.insert(marks_[plan.cells[cell].learner] % colours);
    for (int place = 0; place < std::ssize(cells); ++place) {
      const int learner = plan.cells[cells[place]].learner;
      best_places_[learner] = std::min(best_places_[learner], place);
      if (place >= colours || marks_[learner] >= 0) continue;
      give(marks_[learner], taken);
      taken.insert(marks_[learner] % colours);
    }
  }
  for (int& mark : marks_) {
    if (mark < 0) give(mark, {});
  }
}

std::string Cast::with_labels(std::string sentence) const {
  for (std::size_t learner = 0; learner < labels_.size(); ++learner) {
    const Entry& entry = plan.learners[learner];
    if (!entry.swept.empty()) boost::replace_all(sentence, entry.title, "[" + labels_[learner] + "]");
  }
  return sentence;
}

Json Cast::identity(int cell) const {
  const int learner = plan.cells[cell].learner;
  return {{"label", labels_[learner]},
          {"mark", marks_[learner]},
          {"learner", fmt::format("{}/{}", plan.name, learner)}};
}

Json Cast::entry(int cell) const {
  Json made = block::entry(label(cell));
  made["mark"] = marks_[plan.cells[cell].learner];
  return made;
}

std::vector<int> Cast::ranked(std::size_t environment) const {
  const Job* job = plan.any_job_on(environment);
  return job == nullptr ? std::vector<int>() : analysis.ranking(environment, job->headline);
}

std::string Cast::file_name(int cell, const std::string& what) const {
  return fmt::format("{} {} {}", plan.name, plan.environments[plan.cells[cell].environment].name, what);
}

}  // namespace metahill
