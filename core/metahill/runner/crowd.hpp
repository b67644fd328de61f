#pragma once

#include <deque>

#include "metahill/runner/array_rows.hpp"
#include "metahill/runner/batch.hpp"

namespace metahill {

/// Batches that move in step, so that one call of an ArrayLearner serves them all. Its runs begin together,
/// at the first `advance`, and it has room again only when all have ended.
template <class R>
class Crowd final : public Runs {
 public:
  Crowd(const Pairing& pairing, int group, bool evaluating = false)
      : pairing_(pairing),
        factory_(*array_factory(*pairing.learner)),
        group_(group),
        evaluating_(evaluating),
        learns_(learns_in(pairing.job, evaluating)) {}

  [[nodiscard]] bool has_room() const override { return idle() && std::ssize(starts_) < factory_.most_rows; }
  void start(const Start& start) override { starts_.push_back(start); }
  void advance(int most) override;
  /// Runs that are yet to be evaluated are kept until all have ended, so that their copies make a crowd too.
  std::vector<Played> take_played() override;
  std::vector<Played*> due_for_tests() override;
  void mark_long_runs() override { std::ranges::for_each(batches_, &Batch<R>::mark_long_runs); }
  std::vector<Bookmark> take_bookmarks() override;
  std::int64_t take_progress() override;

 private:
  [[nodiscard]] bool idle() const { return std::ranges::all_of(batches_, &Batch<R>::idle); }
  void begin();
  void step();

  const Pairing& pairing_;
  const ArrayFactory& factory_;
  int group_;
  bool evaluating_, learns_;
  std::vector<Start> starts_;
  std::optional<ArrayRuns> runs_;
  std::deque<Batch<R>> batches_;
};

extern template class Crowd<float>;
extern template class Crowd<Pack>;

}  // namespace metahill
