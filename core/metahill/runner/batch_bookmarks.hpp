#pragma once

#include "metahill/runner/batch.hpp"
#include "metahill/runner/lifted_learner.hpp"
#include "metahill/runner/state.hpp"
#include "metahill/support/digest.hpp"

// How a Batch makes a run's bookmark, and resumes from one. Only batch.cpp includes it.
namespace metahill {

template <class R>
void Batch<R>::mark_long_runs() {
  for_each_lane(world_.live(), [&](int index) {
    Lane& lane = lanes_[index];
    if (lane.began <= last_marking_) lane.mark_after = std::max(lane.mark_after, episodes_done(index) + 1);
    plan_next_check(index);
  });
  last_marking_ = clock_;
}

/// All of a run but its learner's fields. Returns false if the world cannot say what it carries.
template <class R>
bool Batch<R>::carry_course(Carry& carry) {
  Lane& lane = lanes_[carry.lane()];
  std::int64_t taken = clock_ - lane.began;
  std::int64_t to_go = steps_ > 0 ? lane.due - clock_ : 0;
  carry(taken, to_go, learning_, action_);
  lane.began = clock_ - taken;
  if (steps_ > 0) lane.due = clock_ + to_go;
  if constexpr (std::is_same_v<R, Pack>) {
    if (Random* own = single_stream_in(*learner_, carry.lane())) carry(*own);
  }
  log_.carry(carry);
  return world_.carry(carry);
}

template <class R>
void Batch<R>::carry_states(Carry& carry, std::vector<float>& state) {
  Played& played = lanes_[carry.lane()].played;
  std::size_t count = played.copies.size();
  carry(state, count, played.tested, played.test_failure);
  played.copies.resize(count);
  for (auto& [checkpoint, copied, last_met, status, message] : played.copies)
    carry(checkpoint.trained, checkpoint.metrics, checkpoint.steps_trained, copied, last_met, status,
          message);
}

template <class R>
void Batch<R>::mark(int lane) {
  Carry carry(lane);
  if (!carry_course(carry)) return;
  // Activity is left out of the digest, as equal objects of an interpreter may be stored as unequal bytes.
  std::string digests = digest(carry.saved());
  std::vector<float> state = save_state(*learner_, lane);
  const char* values = reinterpret_cast<const char*>(state.data());
  for_each_field(*learner_, lane, [&](const Field& field) {
    if (field.learned) digests += digest({values, field.size * sizeof(float)});
    values += field.size * sizeof(float);
  });
  carry_states(carry, state);
  bookmarks_.push_back(
      {lanes_[lane].played.run.seed, episodes_done(lane), std::move(carry.saved()), digest(digests)});
}

template <class R>
void Batch<R>::resume(int lane, const Bookmarks::Resumption& from) {
  Carry carry(lane, from.bytes);
  std::vector<float> state;
  carry_course(carry);
  carry_states(carry, state);
  load_state(*learner_, lane, state);
  for (const Played::Copy& copy : lanes_[lane].played.untested()) untested_bytes_ += copy.bytes();
  lanes_[lane].mark_after = from.proof_after;
  progress_ += steps_ > 0 ? steps_taken(lane) : episodes_done(lane);
}

}  // namespace metahill
