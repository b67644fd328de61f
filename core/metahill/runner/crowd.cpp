#include "metahill/runner/crowd.hpp"

namespace metahill {

template <class R>
void Crowd<R>::begin() {
  const std::vector<Start> starts = std::exchange(starts_, {});
  const int rows = static_cast<int>(starts.size());
  batches_.clear();
  runs_.emplace(factory_, learner_setup(pairing_, group_, !learns_), rows);
  // The learner is made once for all rows, so each has its seed before the first run starts.
  for (int row = 0; row < rows; ++row) {
    Random random(stream_seed(pairing_.job, starts[row].seed, Stream::learner, evaluating_));
    runs_->reseed(row, random);
  }
  runs_->learner();
  for (int first = 0; first < rows; first += lane_count<R>) {
    Batch<R>& batch = batches_.emplace_back(pairing_, group_, evaluating_, nullptr,
                                            std::make_unique<ArrayRows<R>>(*runs_, first));
    for (int row = first; row < std::min(rows, first + lane_count<R>); ++row) batch.start(starts[row]);
  }
}

template <class R>
void Crowd<R>::step() {
  const auto each_busy = [&](auto visit) {
    for (Batch<R>& batch : batches_) {
      if (!batch.idle()) visit(batch, static_cast<ArrayRows<R>&>(batch.learner()));
    }
  };
  each_busy([](Batch<R>& batch, ArrayRows<R>& rows) { rows.show(batch.percept()); });
  runs_->learner().act();
  each_busy([&](Batch<R>& batch, ArrayRows<R>& rows) {
    batch.begin_step();
    if (learns_) rows.show(batch.feedback());
  });
  if (learns_ && !idle()) runs_->learner().learn();
  each_busy([](Batch<R>& batch, ArrayRows<R>& /*rows*/) { batch.end_step(); });
}

template <class R>
void Crowd<R>::advance(int most) {
  if (!starts_.empty()) begin();
  for (int taken = 0; taken < most && !idle() && std::ranges::none_of(batches_, &Batch<R>::copies_pile_up);
       ++taken)
    step();
}

template <class R>
std::vector<Played> Crowd<R>::take_played() {
  std::vector<Played> all;
  if (!evaluating_ && pairing_.job.evaluation.wanted() && !idle()) return all;
  for (Batch<R>& batch : batches_) std::ranges::move(batch.take_played(), std::back_inserter(all));
  return all;
}

template <class R>
std::vector<Played*> Crowd<R>::due_for_tests() {
  std::vector<Played*> all;
  for (Batch<R>& batch : batches_) std::ranges::copy(batch.due_for_tests(), std::back_inserter(all));
  return all;
}

template <class R>
std::vector<Bookmark> Crowd<R>::take_bookmarks() {
  std::vector<Bookmark> all;
  for (Batch<R>& batch : batches_) std::ranges::move(batch.take_bookmarks(), std::back_inserter(all));
  return all;
}

template <class R>
std::int64_t Crowd<R>::take_progress() {
  std::int64_t sum = 0;
  for (Batch<R>& batch : batches_) sum += batch.take_progress();
  return sum;
}

template class Crowd<float>;
template class Crowd<Pack>;

}  // namespace metahill
