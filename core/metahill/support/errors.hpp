#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

namespace metahill {

/// A mistake in what the user gave us. The message names the cause and the mend; the command exits with 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The end of a message about an unknown name: "did you mean 'x'? Choose from: x, y, z".
[[nodiscard]] std::string suggest(std::string_view unknown, std::span<const std::string> known);

/// A user's text for a message: in quotes, on one line, and cut short if it is long.
[[nodiscard]] std::string excerpt(std::string_view text);

}  // namespace metahill
