#pragma once

#include <limits>

#include "metahill/api/declarations.hpp"
#include "metahill/api/percept.hpp"

// What passes between a world and a learner. It has room for the declared channels alone, so no learner can
// peek.
namespace metahill {

constexpr float not_told = std::numeric_limits<float>::quiet_NaN();

template <class R>
[[nodiscard]] BasicPercept<R> make_percept(const Offer& offer, const Needs& needs) {
  const auto room = [&](Channel channel, std::size_t size) {
    return std::vector<R>(needs.channels.has(channel) ? size : 0);
  };
  return {.live = Mask<R>(true),
          .senses = room(Channel::senses, needs.state_alone ? 0 : offer.senses.size()),
          .cue = room(Channel::cue, offer.cue_size),
          .pose = room(Channel::body, offer.body.low.size()),
          .configuration = room(Channel::body, offer.body.configuration.size()),
          .terms = room(Channel::successors, offer.terms.size()),
          .successors = room(Channel::successors, offer.moves.size() * offer.terms.size()),
          .teacher = room(Channel::teacher, needs.teacher_first ? offer.action.size() : 0)};
}

template <class R>
[[nodiscard]] BasicFeedback<R> make_feedback(const Offer& offer, const Needs& needs) {
  BasicFeedback<R> feedback;
  feedback.moved.resize(offer.action.size());
  feedback.success.resize(needs.channels.has(Channel::success) ? offer.hands : 0);
  feedback.teacher.resize(needs.channels.has(Channel::teacher) && !needs.teacher_first ? offer.action.size()
                                                                                       : 0);
  for (const std::string& name : needs.series) feedback.logs.push_back({.name = name});
  return feedback;
}

/// Undeclared vectors have no room; this blanks the undeclared numbers.
template <class R>
[[gnu::always_inline]] inline void conceal(BasicPercept<R>& percept, Channels told) {
  if (!told.has(Channel::senses)) percept.state = not_told;
  if (!told.has(Channel::cue)) percept.goal = 0.F;
  if (!told.has(Channel::payoff)) percept.payoff = not_told;
  if (!told.has(Channel::game_tree)) percept.game = nullptr;
}

}  // namespace metahill
