#include "metahill/api/lane_factory.hpp"

namespace metahill {

template <class R, class Kind>
bool makes(const Kind& factory) {
  return std::is_same_v<R, float> || dynamic_cast<const LaneFactory<Kind, R>*>(&factory) != nullptr;
}

template bool makes<float>(const LearnerFactory&);
template bool makes<Pack>(const LearnerFactory&);
template bool makes<Wide>(const LearnerFactory&);
template bool makes<float>(const EnvironmentFactory&);
template bool makes<Pack>(const EnvironmentFactory&);
template bool makes<Wide>(const EnvironmentFactory&);

}  // namespace metahill
