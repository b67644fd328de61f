#include "learners/temporal_difference/coding.hpp"

#include <fmt/format.h>

#include "learners/temporal_difference/presets.hpp"
#include "metahill/api/per_goal.hpp"

namespace metahill {
namespace {

constexpr std::size_t most_weights = 1U << 22U;

std::size_t count_boxes(const Rows& cuts, std::size_t inputs) {
  if (cuts.size() != inputs)
    throw ParameterError("cuts", fmt::format("boxes need a list of cuts for each of the {} senses", inputs));
  std::size_t boxes = 1;
  for (const Reals& along_sense : cuts) {
    boxes *= along_sense.size() + 1;
    if (boxes > most_weights)
      throw ParameterError("cuts", fmt::format("they make more than {} boxes", most_weights));
  }
  return boxes;
}

bool takes_table(const Offer& offer, const Parameters& parameters) {
  const std::string& kind = parameters.text("features");
  return kind == "table" || (kind == "auto" && offer.states > 0 && offer.cue_size == 0);
}

}  // namespace

std::vector<Parameter> Coding::with_parameters(std::vector<Parameter> own) {
  own.insert(
      own.end(),
      {Parameter::choice("features", {"auto", "table", "tiles", "boxes"},
                         "auto takes a table if the world numbers its states, and otherwise tiles"),
       Parameter::rows("cuts", {}, "for each sense, the values at which one box ends and the next begins")
           .only_with("features", {"boxes"})});
  for (Parameter& tiling : with_tiling_parameters({}, {8, 6, 2}, {{"features", {"auto", "tiles"}}})) {
    own.push_back(std::move(tiling).only_where(
        [](const Offer& offer, const Parameters& values) { return !takes_table(offer, values); }));
  }
  return with_presets(std::move(own), {"tilings", "tiles", "senses_per_tile"},
                      {{"cart-pole", {8, 4, 0}},
                       {"mountain-car", {8, 8, 0}},
                       {"acrobot", {4, 4, 3}},
                       {"pendulum", {8, 6, 0}},
                       {"arm", {2, 3, 2}},
                       {"two-handed", {2, 3, 2}},
                       {"maze", {1, 2, 1}},
                       {"lake", {1, 2, 1}}});
}

Coding::Coding(const Parameters& parameters, const Offer& offer) {
  if (offer.goals.size() > 1) goals = offer.goals;
  const std::size_t inputs = offer.senses.size() + offer.cue_size;
  const std::string& kind = parameters.text("features");
  if (kind == "table" && offer.states == 0) {
    throw ParameterError("features",
                         "a table needs a world that numbers its states, with no `sensor_noise`; use tiles");
  }
  if (kind == "boxes") {
    cuts = parameters.rows("cuts");
    per_goal = count_boxes(cuts, inputs);
  } else if (takes_table(offer, parameters)) {
    per_goal = offer.states;
  } else {
    std::vector<SenseRange> ranges = offer.sense_ranges;
    ranges.resize(inputs);
    per_goal = tiles.emplace(ranges, tiling_of(parameters)).size();
  }
}

Needs needs_of_features(const Parameters& parameters, const Offer& offer, std::size_t columns) {
  Needs needs{.channels = Channels{Channel::senses, Channel::reward} | listed_goals(offer) |
                          (offer.cue_size > 0 ? Channels{Channel::cue} : Channels{}),
              .series = {"td_error"}};
  if (!(needs.channels - offer.channels).empty()) return needs;  // the missing channel is the cause to name
  const Coding coding(parameters, offer);
  if (coding.size() * columns > most_weights) {
    throw ParameterError(
        coding.tiles ? "tiles" : "features",
        fmt::format("it would need {} weights, and {} is the most; use fewer `tiles`, `tilings` or "
                    "`senses_per_tile`",
                    coding.size() * columns, most_weights));
  }
  needs.state_alone = !coding.tiles && coding.cuts.empty();
  if (coding.tiles && offer.sense_ranges.empty())
    needs.caveat = "The world gives no ranges for its senses, so the tiles cover -1 to 1.";
  return needs;
}

}  // namespace metahill
