#pragma once

#include <optional>

#include "metahill/api/declarations.hpp"
#include "metahill/api/percept.hpp"
#include "metahill/toolkit/tiles.hpp"

namespace metahill {

/// How a percept becomes features that are 0 or 1: by the state's number, by tiles, or by boxes. Each listed
/// goal has features of its own, and a cue vector counts among the senses.
struct Coding {
  /// Throws ParameterError if the parameters do not suit the world.
  Coding(const Parameters& parameters, const Offer& offer);

  /// `own`, then the parameters that the constructor reads.
  static std::vector<Parameter> with_parameters(std::vector<Parameter> own);

  [[nodiscard]] std::size_t size() const { return per_goal * std::max<std::size_t>(goals.size(), 1); }
  [[nodiscard]] std::size_t active() const { return tiles ? tiles->active() : 1; }

  std::optional<Tiles> tiles;
  Rows cuts;  ///< for boxes; with neither these nor tiles, it is a table
  std::size_t per_goal = 0;
  std::span<const std::string> goals;  ///< empty unless there are several
};

/// What a learner needs in order to keep `columns` weights for each feature. Throws if they are too many.
[[nodiscard]] Needs needs_of_features(const Parameters& parameters, const Offer& offer, std::size_t columns);

/// The features that are 1 in each lane.
template <class R>
class ActiveFeatures {
 public:
  ActiveFeatures(const Coding& coding, const Offer& offer)
      : coding_(coding),
        inputs_(offer.cue_size > 0 ? offer.senses.size() + offer.cue_size : 0),
        found_(coding.active()),
        numbers_(coding.active()) {}

  void find(const BasicPercept<R>& percept) {
    live_ = percept.live;
    if (coding_.tiles) {
      coding_.tiles->find<R>(inputs_of(percept), found_);
    } else {
      found_[0] = coding_.cuts.empty() ? one_of(percept.state, coding_.per_goal) : box_of(inputs_of(percept));
    }
    const R first = coding_.goals.empty()
                        ? R(0.F)
                        : one_of(percept.goal, coding_.goals.size()) * static_cast<float>(coding_.per_goal);
    for (std::size_t i = 0; i < found_.size(); ++i) numbers_[i] = whole(first + found_[i]);
  }

  [[nodiscard]] const Mask<R>& live() const { return live_; }
  [[nodiscard]] std::span<const Bits<R>> numbers() const { return numbers_; }

 private:
  /// A world's wrong number must not reach past the weights.
  static R one_of(const R& number, std::size_t count) {
    return min(max(number, R(0.F)), R(static_cast<float>(count - 1)));
  }

  std::span<const R> inputs_of(const BasicPercept<R>& percept) {
    if (inputs_.empty()) return percept.senses;
    std::ranges::copy(percept.cue, std::ranges::copy(percept.senses, inputs_.begin()).out);
    return inputs_;
  }

  [[nodiscard]] R box_of(std::span<const R> inputs) const {
    R box = 0.F;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      box *= static_cast<float>(coding_.cuts[i].size() + 1);
      for (const double cut : coding_.cuts[i]) box += indicator(inputs[i] >= static_cast<float>(cut));
    }
    return box;
  }

  Mask<R> live_{};
  const Coding& coding_;
  std::vector<R> inputs_, found_;
  std::vector<Bits<R>> numbers_;
};

}  // namespace metahill
