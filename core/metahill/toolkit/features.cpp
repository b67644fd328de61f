#include "metahill/toolkit/features.hpp"

#include <fmt/format.h>

namespace metahill {
namespace {

/// Every weight is read at every step, so far fewer features make sense than there may be tiles.
void require_few_features(std::size_t count, const char* key, const char* keys_to_lower) {
  constexpr std::size_t most = 1 << 16;
  if (count <= most) return;
  throw ParameterError(key, fmt::format("this makes {} features or more, and the most is {}; lower {}", count,
                                        most, keys_to_lower));
}

}  // namespace

std::vector<Parameter> with_feature_parameters(std::vector<Parameter> own,
                                               const std::map<std::string, ReceptiveFields>& presets) {
  const ReceptiveFields usual;
  Parameter features =
      Parameter::choice("features", {"senses", "fields", "tiles"},
                        "the senses themselves, receptive fields along each, or tile coding");
  Parameter fields = Parameter::integer("fields", usual.fields, "receptive fields along each sense")
                         .within(2, 1000)
                         .only_with("features", {"fields"});
  Parameter width = Parameter::real("field_width", usual.width,
                                    "how far a field reaches each way, in spacings of the fields")
                        .within(0.6, 1000)
                        .only_with("features", {"fields"});
  Parameter pairs =
      Parameter::integer("field_pairs", usual.pairs,
                         "adds the products of each sense's fields with those of so many senses before it")
          .within(0, 1000)
          .only_with("features", {"fields"});
  for (const auto& [kind, layout] : presets) {
    features.presets[kind] = "fields";
    features.presets["saved " + kind] = "senses";  // for states that were saved without fields
    if (layout.fields != usual.fields) fields.presets[kind] = static_cast<double>(layout.fields);
    if (layout.width != usual.width) width.presets[kind] = layout.width;
    if (layout.pairs != usual.pairs) pairs.presets[kind] = static_cast<double>(layout.pairs);
  }
  own.insert(own.end(), {features, fields, width, pairs});
  return with_tiling_parameters(std::move(own), {.tilings = 4, .tiles = 4, .senses_per_tile = 2},
                                {{"features", {"tiles"}}});
}

Features::Features(const Parameters& parameters, const Offer& offer) {
  const std::string& kind = parameters.text("features");
  if (kind == "tiles") {
    lay_tiles(tiling_of(parameters), offer);
  } else if (kind == "fields") {
    lay_fields(
        {parameters.integer("fields"), parameters.real("field_width"), parameters.integer("field_pairs")},
        offer);
  }
  if (are_the_senses()) names_ = offer.senses;
}

void Features::lay_fields(const ReceptiveFields& layout, const Offer& offer) {
  const auto count = static_cast<std::size_t>(layout.fields);
  const auto make_room = [&](std::size_t more) {
    require_few_features(size() + more, "fields", "`fields` or `field_pairs`");
  };
  for (int field = 0; field < layout.fields; ++field)
    centres_.push_back(static_cast<float>(field / layout.width));

  for (std::size_t i = 0; i < offer.sense_ranges.size(); ++i) {
    const auto [low, high] = offer.sense_ranges[i];
    if (low >= high) continue;
    spreads_.push_back({i, low, centres_.back() / (high - low)});
    make_room(count);
    for (std::size_t field = 1; field <= count; ++field)
      names_.push_back(fmt::format("{} field {}", offer.senses[i], field));
  }

  for (std::size_t i = 0; i < spreads_.size(); ++i) {
    for (std::size_t j = i - std::min<std::size_t>(i, layout.pairs); j < i; ++j) {
      make_room(count * count);
      pairs_.emplace_back(j * count, i * count);
      for (std::size_t k = 0; k < count * count; ++k)
        names_.push_back(names_[j * count + k / count] + " * " + names_[i * count + k % count]);
    }
  }
  if (pairs_.size() > 2 * spreads_.size())
    pair_scale_ = static_cast<float>(2 * spreads_.size()) / static_cast<float>(pairs_.size());
}

void Features::lay_tiles(const Tiling& tiling, const Offer& offer) {
  if (offer.sense_ranges.empty())
    throw ParameterError("features", "tiles need the range of each sense, and this world gives none");
  const std::size_t count = tiles_.emplace(offer.sense_ranges, tiling).size();
  require_few_features(count, "senses_per_tile", "`senses_per_tile`, `tiles` or `tilings`");
  names_ = numbered("tile ", static_cast<int>(count));
}

}  // namespace metahill
