#pragma once

#include <type_traits>

#include "metahill/api/factory.hpp"
#include "metahill/simd/wide.hpp"

namespace metahill {

/// A factory whose component can also hold a run in each lane of R derives from this too. The register's size
/// is a part of the type: the lanes of a plug-in that was built for another CPU are then simply not found,
/// and it plays one run at a time.
template <class Kind, class R, std::size_t RegisterBytes = sizeof(Pack)>
class LaneFactory {
 public:
  using Made = typename Kind::template Made<R>;

  virtual ~LaneFactory() = default;
  [[nodiscard]] virtual std::unique_ptr<Made> make_in_lanes(const typename Kind::Setup& setup) const = 0;
};

/// Whether a LearnerFactory or an EnvironmentFactory can make its component for R. It is not inline, so that
/// it answers for the level that was loaded.
template <class R, class Kind>
[[nodiscard]] bool makes(const Kind& factory);

template <class R, class Kind>
[[nodiscard]] auto make_for(const Kind& factory, const typename Kind::Setup& setup) {
  if constexpr (std::is_same_v<R, float>) {
    return factory.make(setup);
  } else {
    return dynamic_cast<const LaneFactory<Kind, R>&>(factory).make_in_lanes(setup);
  }
}

}  // namespace metahill
