#pragma once

#include <string>
#include <vector>

namespace metahill {

/// Runs a program from the PATH, with no shell, and returns its standard output. Throws InputError if it is
/// not installed, and std::runtime_error if it fails.
[[nodiscard]] std::string run_program(std::vector<std::string> arguments, const std::string& input);

/// Quoted, if need be, so that a shell takes it as one word.
[[nodiscard]] std::string shell_word(const std::string& text);
[[nodiscard]] std::string shell_words(const std::vector<std::string>& texts);

}  // namespace metahill
