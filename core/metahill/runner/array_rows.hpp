#pragma once

#include "metahill/api/learner.hpp"
#include "metahill/runner/array_learner.hpp"

// Carries values between lanes and the rows of an ArrayLearner.
namespace metahill {

/// An ArrayLearner with its arrays. It is made when it is first needed, once its rows are seeded.
class ArrayRuns {
 public:
  ArrayRuns(const ArrayFactory& factory, LearnerSetup setup, int rows)
      : arrays(std::make_shared<Arrays>(setup.offer, factory.series.size(), rows)),
        factory_(factory),
        setup_(std::move(setup)) {}

  ArrayLearner& learner();
  void forget_learner() { learner_.reset(); }
  /// Seeds the row with a draw from its run's stream.
  void reseed(int row, Random& random);
  /// Shows the weights and then the bytes, and loads those if the visitor changed them.
  void fields(int row, Fields& visit);

  const std::shared_ptr<Arrays> arrays;

 private:
  const ArrayFactory& factory_;
  LearnerSetup setup_;
  std::unique_ptr<ArrayLearner> learner_;
  std::vector<std::string> numbers_;  ///< "1", "2", ...: labels that keep an array's shape
};

/// Stands in a Batch for the rows from `first` on. Whoever steps that batch must `show` the percept and let
/// the ArrayLearner act before `act`, and likewise before `learn`.
template <class R>
class ArrayRows : public BasicLearner<R> {
 public:
  ArrayRows(ArrayRuns& runs, int first);

  void show(const BasicPercept<R>& percept);
  void show(const BasicFeedback<R>& feedback);

  void begin_run(Mask<R> starting, BasicRandom<R>& random) override;
  void begin_episode(Mask<R> starting, const BasicPercept<R>& percept, BasicRandom<R>& random) override;
  void act(const BasicPercept<R>& percept, std::span<R> action, BasicRandom<R>& random) override;
  void learn(const BasicPercept<R>& percept, const BasicFeedback<R>& feedback,
             BasicRandom<R>& random) override;
  void fields(Fields& visit) override { runs_.fields(first_ + visit.lane(), visit); }

 private:
  void reseed(const Mask<R>& where, BasicRandom<R>& random);
  template <class Whole>
  void copy(const Whole& from, std::vector<Array>& to) const;

  ArrayRuns& runs_;
  Arrays& arrays_;
  int first_, count_;
};

extern template class ArrayRows<float>;
extern template class ArrayRows<Pack>;

}  // namespace metahill
