#include "metahill/api/factory.hpp"

#include <utility>

// Not inline, or each component would compile them again.
namespace metahill {

LearnerFactory::LearnerFactory(AboutLearner declared) : about(std::move(declared)) {}
LearnerFactory::~LearnerFactory() = default;

EnvironmentFactory::EnvironmentFactory(AboutEnvironment declared) : about(std::move(declared)) {}
EnvironmentFactory::~EnvironmentFactory() = default;

}  // namespace metahill
