#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace metahill {

struct Pairing;

/// A last field of this name differs in size from run to run, as the objects of a learner in Python do.
constexpr std::string_view field_of_any_size = "(objects)";

using FieldSizes = std::vector<std::pair<std::string, std::size_t>>;  ///< each one's name and size

/// What a cell's runs had learned when they ended: the file of `metahill save` and `start_from`.
struct SavedStates {
  std::string learner, environment;  ///< the types
  FieldSizes fields;
  std::vector<std::vector<float>> runs;  ///< each one's fields, one after another

  /// Run k continues the k-th saved one; with too few, they are used again in turn.
  [[nodiscard]] std::span<const float> for_seed(int seed) const { return runs[(seed - 1) % runs.size()]; }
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

}  // namespace metahill
