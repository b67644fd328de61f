#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace metahill {

struct Job;
struct Pairing;

/// A last field of this name differs in size from run to run, as the objects of a learner in Python do.
constexpr std::string_view field_of_any_size = "(objects)";

using FieldSizes = std::vector<std::pair<std::string, std::size_t>>;  ///< each one's name and size

/// What a cell's runs had learned when they ended: the file of `metahill save` and `start_from`.
struct SavedStates {
  std::string learner, environment;  ///< the types
  FieldSizes fields;
  std::vector<std::vector<float>> runs;  ///< each one's fields, one after another

  // Where they came from. A file need not say.
  std::vector<int> seeds;  ///< of each run, rising
  std::uint64_t study_seed = 0;
  std::string trained_on, split;  ///< as in Sampling

  /// Run k continues the saved run k. Without one, the saved runs are used in turn.
  [[nodiscard]] std::span<const float> for_seed(int seed) const;
};

/// These throw InputError for a file that would be too large to read.
void require_savable(std::size_t bytes);
[[nodiscard]] std::string to_json_text(const SavedStates& states);

/// Throws InputError, with the cause.
[[nodiscard]] SavedStates read_states(const std::filesystem::path& path);

/// It makes a learner, to ask it.
[[nodiscard]] FieldSizes field_sizes(const Pairing& pairing);

/// Throws InputError unless the pairing's learner has just these fields.
void require_fit(const SavedStates& states, const Pairing& pairing);

/// Throws InputError if any of the job's runs 1 to `seeds` could be tested on rows that its state has
/// learned.
void require_unseen_test_rows(const SavedStates& states, const Job& job, int seeds);

}  // namespace metahill
