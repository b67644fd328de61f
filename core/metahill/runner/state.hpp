#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "metahill/api/fields.hpp"

// One run's state as plain numbers: its learner's fields, one after another.
namespace metahill {

template <class AnyLearner, class Visit>
void for_each_field(AnyLearner& learner, int lane, Visit visit) {
  class Visitor final : public Fields {
   public:
    Visitor(int which, Visit& call) : Fields(which), call_(call) {}

   private:
    void visit(const Field& field) override { call_(field); }
    Visit& call_;
  } visitor(lane, visit);
  learner.fields(visitor);
}

template <class AnyLearner>
std::vector<float> save_state(AnyLearner& learner, int lane = 0) {
  std::vector<float> state;
  for_each_field(learner, lane, [&](const Field& field) {
    const std::size_t start = state.size();
    state.resize(start + field.size);
    for (std::size_t i = 0; i < field.size; ++i) state[start + i] = field[i];
  });
  return state;
}

template <class AnyLearner>
void load_state(AnyLearner& learner, int lane, std::span<const float> state) {
  constexpr const char* mismatch = "the saved state is of another size than the learner's fields";
  for_each_field(learner, lane, [&](const Field& field) {
    if (field.size > state.size()) throw std::length_error(mismatch);
    for (std::size_t i = 0; i < field.size; ++i) field[i] = state[i];
    state = state.subspan(field.size);
  });
  if (!state.empty()) throw std::length_error(mismatch);
}

}  // namespace metahill
