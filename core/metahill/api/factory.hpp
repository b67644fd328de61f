#pragma once

#include <memory>
#include <string>

#include "metahill/api/declarations.hpp"

// What the registry holds. METAHILL_REGISTER writes a factory for a class; a program may write its own, and
// add it at any time.
namespace metahill {

template <class R>
class BasicLearner;
template <class R>
class BasicEnvironment;

/// Where a component's runs may play.
enum class Isolation {
  thread,  ///< beside others, in this process
  process  ///< in a child process, so that a crash fails only its own run
};

class Factory {
 public:
  virtual ~Factory() = default;

  /// A digest that changes whenever an edit to the component could change a run.
  [[nodiscard]] virtual std::string code() const = 0;
  [[nodiscard]] virtual Isolation isolation() const = 0;
};

class LearnerFactory : public Factory {
 public:
  using Setup = LearnerSetup;
  template <class R>
  using Made = BasicLearner<R>;

  explicit LearnerFactory(AboutLearner declared);
  ~LearnerFactory() override;

  [[nodiscard]] virtual Needs needs(const Parameters& parameters, const Offer& offer) const = 0;
  /// A learner of one run.
  [[nodiscard]] virtual std::unique_ptr<BasicLearner<float>> make(const LearnerSetup& setup) const = 0;

  const AboutLearner about;
};

class EnvironmentFactory : public Factory {
 public:
  using Setup = EnvironmentSetup;
  template <class R>
  using Made = BasicEnvironment<R>;

  explicit EnvironmentFactory(AboutEnvironment declared);
  ~EnvironmentFactory() override;

  [[nodiscard]] virtual World describe(const Parameters& parameters, Cache& cache) const = 0;
  /// A world of one run.
  [[nodiscard]] virtual std::unique_ptr<BasicEnvironment<float>> make(
      const EnvironmentSetup& setup) const = 0;

  const AboutEnvironment about;
};

}  // namespace metahill
