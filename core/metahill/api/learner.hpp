#pragma once

#include <span>

#include "metahill/api/declarations.hpp"
#include "metahill/api/fields.hpp"
#include "metahill/api/percept.hpp"
#include "metahill/api/random.hpp"
#include "metahill/api/registration.hpp"

namespace metahill {

struct Scene;

/// A learner of one run (R = float) or of one run in each lane (R = Pack). Besides these methods it has
///     static AboutLearner about();
///     static Needs needs(const Parameters&, const Offer&);
///     a constructor from const LearnerSetup&
/// and METAHILL_REGISTER(Name) after it. In place of the constructor, a class may pick a subclass:
///     static std::unique_ptr<Learner> make(const LearnerSetup&);
/// A template whose steps are cheap may ask to be compiled for R = Wide too, which plays many seeds faster:
///     static constexpr bool runs_wide = true;
/// A `starting` or `ending` mask is always true for a single run.
template <class R>
class BasicLearner {
 public:
  virtual ~BasicLearner() = default;

  /// Draws the random part of a new run's state. The rest already is as the constructor left it.
  virtual void begin_run(Mask<R> /*starting*/, BasicRandom<R>& /*random*/) {}
  virtual void begin_episode(Mask<R> /*starting*/, const BasicPercept<R>& /*percept*/,
                             BasicRandom<R>& /*random*/) {}

  /// Writes the action. It may change activity but never weights: a frozen learner is one that only acts.
  virtual void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) = 0;

  /// Learns from the move just made; `percept` is the one that `act` saw.
  virtual void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
                     BasicRandom<R>& random) = 0;
  /// Follows an episode's last `learn`, and like it is not called on a frozen learner.
  virtual void end_episode(Mask<R> /*ending*/, const BasicFeedback<R>& /*feedback*/) {}

  /// Names everything that belongs to a run.
  virtual void fields(Fields& visit) = 0;

  /// Sets Needs::metrics when a run ends. A template is asked as a copy of one run, made from its `fields`.
  virtual void measure(Measures& /*measures*/) {}
  /// Draws the run in the first lane, for each frame of a replay.
  virtual void draw(const BasicPercept<R>& /*percept*/, Scene& /*scene*/) {}
};

using Learner = BasicLearner<float>;

}  // namespace metahill
