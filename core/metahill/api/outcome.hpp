#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace metahill {

/// How an episode ended. `completed` is for one that can neither succeed nor fail, such as an epoch.
enum class Outcome : std::uint8_t { running, success, failure, draw, timeout, completed };

constexpr std::string_view name_of(Outcome outcome) {
  constexpr std::array all{"running", "success", "failure", "draw", "timeout", "completed"};
  return all.at(static_cast<std::size_t>(outcome));
}

/// An outcome as a number, the form in which lanes hold it.
constexpr float code(Outcome outcome) { return static_cast<float>(outcome); }

}  // namespace metahill
