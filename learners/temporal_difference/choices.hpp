#pragma once

#include <fmt/format.h>

#include "metahill/api/declarations.hpp"
#include "metahill/simd/wide.hpp"

namespace metahill {

/// An action as choices. A world's named actions are one choice. A vector is a choice of level on each axis,
/// so that five joints have 15 columns of weights rather than 243.
class Choices {
 public:
  static Parameter parameter() {
    return Parameter::integer("levels", 3,
                              "evenly spaced values to choose among, on each axis of a real action")
        .within(2, 64)
        .only_where(
            [](const Offer& offer, const Parameters&) { return offer.action.kind == ActionKind::vector; });
  }
  static std::vector<ActionKind> actions() {
    return {ActionKind::choice, ActionKind::motors, ActionKind::vector};
  }

  Choices(const Parameters& parameters, const Action& action) : axes_(action.size()) {
    const bool named = action.kind == ActionKind::choice;
    const std::size_t levels = named                               ? action.names.size()
                               : action.kind == ActionKind::motors ? 3
                                                                   : parameters.integer("levels");
    for (std::size_t level = 0; level < levels; ++level) {
      const auto number = static_cast<float>(level);
      values_.push_back(named ? number : action.limit * (2 * number / static_cast<float>(levels - 1) - 1));
    }
    for (const std::string& name : action.names) {
      for (std::size_t level = 0; level < (named ? 1 : levels); ++level)
        labels_.push_back(named ? name : fmt::format("{} {:+.3g}", name, values_[level]));
    }
    if (named) values_.clear();
  }

  [[nodiscard]] std::size_t axes() const { return axes_; }
  [[nodiscard]] std::size_t levels() const { return labels_.size() / axes_; }
  /// Of the columns: axis by axis, then level by level.
  [[nodiscard]] std::span<const std::string> labels() const { return labels_; }

  /// The action on one axis.
  template <class R>
  [[nodiscard]] R action(const R& level) const {
    return values_.empty() ? level : gather(values_, level);
  }

 private:
  std::size_t axes_;
  std::vector<float> values_;  ///< of the levels; empty for named actions
  std::vector<std::string> labels_;
};

}  // namespace metahill
