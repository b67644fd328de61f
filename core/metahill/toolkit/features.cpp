#include "metahill/toolkit/features.hpp"

#include <fmt/format.h>

namespace metahill {

Parameter features_parameter() {
  return Parameter::choice("features", {"senses", "fields", "tiles"},
                           "the senses themselves, receptive fields along each one, or tile coding");
}

std::vector<Parameter> with_feature_parameters(std::vector<Parameter> own) {
  own.insert(own.end(),
             {Parameter::integer("fields", 12, "receptive fields along each sense")
                  .within(2, 1000)
                  .only_with("features", {"fields"}),
              Parameter::real("field_width", 2, "how far a field reaches each way, in spacings of the fields")
                  .within(0.6, 1000)
                  .only_with("features", {"fields"})});
  return with_tiling_parameters(std::move(own), {.tilings = 4, .tiles = 4, .senses_per_tile = 2},
                                {{"features", {"tiles"}}});
}

Features::Features(const Parameters& parameters, const Offer& offer) {
  const std::string& kind = parameters.text("features");
  if (kind == "tiles") {
    lay_tiles(tiling_of(parameters), offer);
  } else if (kind == "fields" && !offer.sense_ranges.empty()) {
    lay_fields(parameters.integer("fields"), parameters.real("field_width"), offer);
  } else {
    names_ = offer.senses;
  }
}

void Features::lay_fields(int count, float width, const Offer& offer) {
  for (int field = 0; field < count; ++field) centres_.push_back(static_cast<float>(field) / width);
  for (std::size_t i = 0; i < offer.senses.size(); ++i) {
    const auto [low, high] = offer.sense_ranges[i];
    spreads_.push_back({low, low < high ? centres_.back() / (high - low) : 0});
    const std::vector<std::string> added =
        low < high ? numbered(offer.senses[i] + ", field ", count) : std::vector{offer.senses[i]};
    names_.insert(names_.end(), added.begin(), added.end());
  }
}

void Features::lay_tiles(const Tiling& tiling, const Offer& offer) {
  constexpr std::size_t most = 1 << 16;  // every weight is read at every step
  if (offer.sense_ranges.empty())
    throw ParameterError("features", "tiles need the range of each sense, and this world gives none");
  const std::size_t count = tiles_.emplace(offer.sense_ranges, tiling).size();
  if (count > most) {
    throw ParameterError("senses_per_tile",
                         fmt::format("this makes {} tiles, and this learner takes at most {}; lower "
                                     "`senses_per_tile`, `tiles` or `tilings`",
                                     count, most));
  }
  names_ = numbered("tile ", static_cast<int>(count));
}

}  // namespace metahill
