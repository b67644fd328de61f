#pragma once

#include <array>
#include <stdexcept>

#include "metahill/api/carry.hpp"
#include "metahill/results/run.hpp"
#include "metahill/simd/wide.hpp"

namespace metahill {

/// Writes each lane's episodes and their series into its Run.
template <class R>
class EpisodeLog {
 public:
  /// `run` must stay where it is until `close`.
  void open(int lane, Run& run) {
    runs_[lane] = &run;
    done_ = select(only_lane<R>(lane), 0.F, done_);
  }
  void close(int lane) { runs_[lane]->episodes.resize(done(lane)); }

  /// Call `make_room` before the lane's next episode ends.
  void carry(Carry& carry) {
    close(carry.lane());
    carry(done_, runs_[carry.lane()]->episodes, runs_[carry.lane()]->series);
  }

  /// Makes room for `wanted` episodes in all or, where those are many, for a part. Returns how many fit.
  int make_room(int lane, int wanted) {
    constexpr int first_room = 4096;
    constexpr int most_episodes = 16'000'000;  // they are counted in floats, which are exact up to 2^24
    if (done(lane) == most_episodes) throw std::length_error("it is past the limit of 16,000,000 episodes");
    std::vector<Episode>& episodes = runs_[lane]->episodes;
    if (done(lane) == std::ssize(episodes))
      episodes.resize(std::min({wanted, std::max(first_room, 2 * done(lane)), most_episodes}));
    places_[lane] = episodes.data();
    return static_cast<int>(episodes.size());
  }

  /// Several lanes at a time, with the last one repeated to fill the count: where episodes last six steps, a
  /// loop over just the ending lanes would be mispredicted at every step.
  [[gnu::always_inline]] void add(const Mask<R>& ending, const R& steps, const R& outcome,
                                  std::span<const R> series) {
    constexpr int at_a_time = (lane_count<R> + 3) / 4;
    const Bits<R> episodes = whole(steps) << Episode::outcome_bits | whole(outcome);
    const Bits<R> numbers = whole(done_);
    const auto bits = lane_bits(ending);
    const auto last = std::bit_floor(bits);
    for (auto rest = bits; rest != 0;) {
      for (int i = 0; i < at_a_time; ++i, rest &= rest - 1) {
        const int lane = std::countr_zero(rest | last);
        places_[lane][word_in_lane(numbers, lane)] = {word_in_lane(episodes, lane)};
      }
    }
    done_ += indicator(ending);
    if (!series.empty()) add_series(ending, series);
  }

  /// The episodes that each lane's run has ended.
  [[nodiscard]] const R& done() const { return done_; }
  [[nodiscard]] int done(int lane) const { return static_cast<int>(in_lane(done_, lane)); }

 private:
  [[gnu::noinline]] void add_series(const Mask<R>& ending, std::span<const R> series) {
    for_each_lane(ending, [&](int lane) {
      for (const R& value : series) runs_[lane]->series.push_back(in_lane(value, lane));
    });
  }

  R done_ = 0.F;
  std::array<Run*, lane_count<R>> runs_{};
  std::array<Episode*, lane_count<R>> places_{};  ///< of each run's first episode
};

}  // namespace metahill
