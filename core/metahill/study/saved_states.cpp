#include "metahill/study/saved_states.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "metahill/api/learner.hpp"
#include "metahill/study/pairing.hpp"
#include "metahill/support/files.hpp"

namespace metahill {
namespace {

constexpr int states_format = 1;
constexpr std::size_t most_states_mib = 128;

SavedStates parse_states(const nlohmann::json& file) {
  if (const int format = file.at("metahill_states"); format != states_format) {
    throw InputError(
        fmt::format("it has format {}, and this metahill reads {}; use a newer one", format, states_format));
  }
  SavedStates states{file.at("learner"), file.at("environment"), file.at("fields"), file.at("runs")};
  if (const auto origin = file.find("origin"); origin != file.end()) {
    origin->at("seeds").get_to(states.seeds);
    origin->at("study_seed").get_to(states.study_seed);
    origin->at("trained_on").get_to(states.trained_on);
    origin->at("split").get_to(states.split);
    if (states.seeds.size() != states.runs.size() || !std::ranges::is_sorted(states.seeds))
      throw InputError("its `origin` must list a seed for each run, in order");
  }
  std::size_t size = 0;
  for (const auto& field : states.fields) size += field.second;
  const bool open_ended = !states.fields.empty() && states.fields.back().first == field_of_any_size;
  if (open_ended) size -= std::exchange(states.fields.back().second, 0);
  if (states.runs.empty()) throw InputError("it holds no run");
  for (const std::vector<float>& run : states.runs) {
    if (open_ended ? run.size() < size : run.size() != size)
      throw InputError(fmt::format("a run has {} values for fields of {}", run.size(), size));
  }
  return states;
}

std::string listed_sizes(const FieldSizes& fields) {
  std::vector<std::string> each;
  for (const auto& [name, size] : fields) each.push_back(fmt::format("{} ({})", name, size));
  return fmt::format("[{}]", fmt::join(each, ", "));
}

}  // namespace

std::span<const float> SavedStates::for_seed(int seed) const {
  const auto own = std::ranges::lower_bound(seeds, seed);
  return own != seeds.end() && *own == seed ? runs[own - seeds.begin()] : runs[(seed - 1) % runs.size()];
}

void require_savable(std::size_t bytes) {
  if (bytes <= most_states_mib << 20U) return;
  throw InputError(fmt::format(
      "the states are past the limit of {} MiB that `start_from` reads; save one run, with --seed",
      most_states_mib));
}

// Written by hand, as a tree of JSON values would take ten times the memory. Nine digits keep a float
// exactly.
std::string to_json_text(const SavedStates& states) {
  const auto json = [](const auto& value) { return nlohmann::json(value).dump(); };
  const nlohmann::json origin{{"seeds", states.seeds},
                              {"study_seed", states.study_seed},
                              {"trained_on", states.trained_on},
                              {"split", states.split}};
  std::string text = fmt::format(
      R"({{"metahill_states":{},"learner":{},"environment":{},"origin":{},"fields":{},"runs":[)",
      states_format, json(states.learner), json(states.environment), origin.dump(), json(states.fields));
  for (const std::vector<float>& run : states.runs) {
    fmt::format_to(std::back_inserter(text), "[{:.9g}]{}", fmt::join(run, ","),
                   &run == &states.runs.back() ? "]}\n" : ",");
    require_savable(text.size());
  }
  return text;
}

SavedStates read_states(const std::filesystem::path& path) {
  const std::string text = read_file(path, most_states_mib);
  try {
    return parse_states(nlohmann::json::parse(text));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path.string(), error.what()));
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: it is not a whole file from `metahill save`: {}", path.string(), error.what()));
  }
}

FieldSizes field_sizes(const Pairing& pairing) {
  class Sizes final : public Fields {
   public:
    Sizes() : Fields(0) {}
    FieldSizes all;

   private:
    void visit(const Field& field) override {
      all.emplace_back(field.name, field.name == field_of_any_size ? 0 : field.size);
    }
  } sizes;
  const Job& job = pairing.job;
  pairing.learner->make({job.learner.parameters, pairing.offer, *pairing.cache, 0, pairing.world.practice})
      ->fields(sizes);
  return sizes.all;
}

void require_fit(const SavedStates& states, const Pairing& pairing) {
  const Job& job = pairing.job;
  const FieldSizes sizes = field_sizes(pairing);
  if (sizes == states.fields) return;
  throw InputError(
      fmt::format("{}: {} on {} saved the fields {}, but {} on this {} has {}; a state fits only the same "
                  "fields of the same sizes",
                  job.start_from, states.learner, states.environment, listed_sizes(states.fields),
                  job.learner.type, job.environment.type, listed_sizes(sizes)));
}

void require_unseen_test_rows(const SavedStates& states, const Job& job, int seeds) {
  const Sampling& sampling = job.sampling;
  const std::string& held_out_of = job.tuning ? sampling.trained_on : sampling.tested_on;
  if (sampling.tested_on.empty() || held_out_of != states.trained_on) return;
  const auto refuse = [&](const std::string& mend) {
    throw InputError(fmt::format("{} has learned rows of this table that would be held out here; {}",
                                 job.start_from, mend));
  };
  if (job.tuning) refuse("tuning scores its settings on training rows, so give fixed values");
  if (sampling.split != states.split)
    refuse(
        "read and split the table as its study did. Tuning any learner changes a random split, unless both "
        "studies give the same `tuning_rows`");
  if (sampling.fixed_test) return;
  if (job.study_seed != states.study_seed)
    refuse(fmt::format("give its study's `seed`, {}", states.study_seed));
  for (int seed = 1; seed <= seeds; ++seed) {
    if (!std::ranges::binary_search(states.seeds, seed))
      refuse(fmt::format("each seed has a split of its own, and the file has no run with the seed {}", seed));
  }
}

}  // namespace metahill
