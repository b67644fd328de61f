#pragma once

#include <span>
#include <string>

#include "metahill/api/carry.hpp"
#include "metahill/api/declarations.hpp"
#include "metahill/api/percept.hpp"
#include "metahill/api/random.hpp"
#include "metahill/api/registration.hpp"

namespace metahill {

struct Scene;

/// A frozen copy of one run's learner, for a world to question. It has a stream of its own, so that the run
/// is not disturbed.
class Probe {
 public:
  virtual ~Probe() = default;

  /// The question, to be filled in as `observe` would.
  virtual Percept& percept() = 0;
  /// The answer. The first one follows a `begin_episode`, as does one to a question with another goal.
  virtual std::span<const float> act() = 0;
  /// The values of the field of that name; empty if the learner has none.
  virtual std::vector<float> field(std::string_view name) = 0;
  /// For a world that can use a further interface, if the learner has it.
  virtual BasicLearner<float>& learner() = 0;
};

/// A world of one run (R = float) or of one run in each lane (R = Pack). Besides these methods it has
///     static AboutEnvironment about();
///     static World describe(const Parameters&, Cache&);   // throws ParameterError
///     a constructor from const EnvironmentSetup&
/// and METAHILL_REGISTER(Name) after it. A template may declare `runs_wide`, as a learner does. A lane
/// outside the mask must be left exactly as it is.
template <class R>
class BasicEnvironment {
 public:
  virtual ~BasicEnvironment() = default;

  /// Sets up run number `seed`, from 1. Its evaluations get the same `layout` stream, and so the same world.
  virtual void begin_run(Mask<R> /*starting*/, int /*seed*/, BasicRandom<R>& /*layout*/) {}
  /// Poses a task. `trained` counts the run's training episodes so far; an evaluation
  /// gets the same as the last of those did. Nothing else draws from `tasks`, so
  /// every learner meets the same ones.
  virtual void begin_episode(Mask<R> starting, R trained, BasicRandom<R>& tasks) = 0;

  /// Fills in the wanted channels, but for the teacher. It may be called more than once between moves.
  virtual void observe(BasicPercept<R>& percept) = 0;
  /// Writes the action that is correct now.
  virtual void teach(std::span<R> /*correct*/) {}

  /// Makes the move, fills in `moved`, `payoff`, `reward` and (unless it is empty) `success`, and returns a
  /// code(Outcome). The last two start at 0. The action is finite, and within its limit or among its choices.
  virtual R step(std::span<const R> action, BasicFeedback<R>& feedback, BasicRandom<R>& noise) = 0;

  /// Writes the episode's World::series. Returns the lanes whose run has nothing more to learn from.
  virtual Mask<R> end_episode(Mask<R> /*ending*/, std::span<R> /*series*/) { return Mask<R>(false); }
  /// Asked of such a lane before its run ends, for a world that must see what a frozen copy does.
  virtual bool is_mastered(int /*lane*/, Probe& /*learner*/) { return true; }

  /// Lets a long run resume after a kill: names all that an episode leaves for later ones or for `measure`,
  /// and returns true. What `begin_run` sets up for good need not be named.
  virtual bool carry(Carry& /*carry*/) { return false; }

  /// Sets the metrics that come From::measure, after a run or an evaluation.
  virtual void measure(int /*lane*/, Probe& /*learner*/, Measures& /*measures*/) {}

  /// Draws the first lane as it is now, for each frame of a replay.
  virtual void draw(Scene& /*scene*/) {}
  /// Draws what the first lane's learner knows. The report shows it before and after training.
  virtual void illustrate(Probe& /*learner*/, Scene& /*scene*/) {}
  /// The first lane's episode so far, if the field has a notation for it.
  virtual std::string transcript() { return {}; }
};

using Environment = BasicEnvironment<float>;

}  // namespace metahill
