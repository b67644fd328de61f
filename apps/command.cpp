#include "apps/command.hpp"

#include <cmath>
#include <csignal>
#include <cstdio>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include "metahill/simd/cpu_level.hpp"
#include "metahill/support/crashes.hpp"
#include "metahill/support/errors.hpp"
#include "metahill/support/numbers.hpp"
#include "metahill/support/version.hpp"

namespace metahill::cli {
namespace {

AllocationCounter given_counter = nullptr;

struct Subcommand {
  std::string summary;
  std::unique_ptr<Command> command;
};

std::map<std::string, Subcommand>& commands() {
  static std::map<std::string, Subcommand> all;
  return all;
}

class ParsedArguments final : public Arguments {
 public:
  explicit ParsedArguments(CLI::App& app) : app_(app) {}

  void required(const std::string& name, std::string& value, const std::string& help) override {
    app_.add_option(name, value, help)->required();
  }
  void optional(const std::string& name, std::string& value, const std::string& help) override {
    app_.add_option(name, value, help)->capture_default_str();
  }
  void repeated(const std::string& name, std::vector<std::string>& values, const std::string& help) override {
    app_.add_option(name, values, help)->allow_extra_args(!name.starts_with('-'));
  }
  void flag(const std::string& name, bool& value, const std::string& help) override {
    app_.add_flag(name, value, help);
  }
  void integer(const std::string& name, int& value, int least, int most, const std::string& help) override {
    number(name, value, least, most, help);
  }
  void real(const std::string& name, double& value, double least, double most,
            const std::string& help) override {
    number(name, value, least, most, help);
  }

 private:
  // CLI11's own conversion reads 010 as eight.
  template <class T>
  void number(const std::string& name, T& value, T least, T most, const std::string& help) {
    constexpr bool whole = std::is_integral_v<T>;
    const auto store = [=, &value](const std::string& text) {
      const std::optional<double> given = parse_number(text);
      if (!given || *given < least || *given > most || (whole && *given != std::floor(*given))) {
        throw InputError(fmt::format("{}: '{}' is not a {}number from {} to {}", name, text,
                                     whole ? "whole " : "", least, most));
      }
      value = static_cast<T>(*given);
    };
    app_.add_option_function<std::string>(name, store, help)
        ->type_name(whole ? "N" : "X")
        ->required(!name.starts_with('-'));
  }

  CLI::App& app_;
};

/// The subcommand for a name of one or two words.
CLI::App* add_subcommand(CLI::App& app, const std::string& name, const std::string& summary) {
  const std::size_t space = name.find(' ');
  if (space == std::string::npos) return app.add_subcommand(name, summary);
  const std::string group = name.substr(0, space);
  const auto existing = app.get_subcommands([&](CLI::App* other) { return other->get_name() == group; });
  CLI::App* parent = existing.empty() ? app.add_subcommand(group)->require_subcommand(1) : existing.front();
  const std::string leaf = name.substr(space + 1);
  parent->description(parent->get_description() + (existing.empty() ? "Subcommands: " : ", ") + leaf);
  return parent->add_subcommand(leaf, summary);
}

void refuse_unknown_command(const CLI::App& app, const std::string& word) {
  std::vector<std::string> names;
  for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
  if (word.starts_with('-') || std::ranges::count(names, word) > 0) return;
  throw InputError(fmt::format("unknown command '{}'; {}", word, suggest(word, names)));
}

int dispatch(const std::vector<std::string>& words) {
  CLI::App app("Compares learners on equal terms.", "metahill");
  app.set_version_flag("--version", fmt::format("metahill " METAHILL_VERSION " ({})", loaded_level().name));
  app.require_subcommand(1);
  Command* chosen = nullptr;
  for (auto& [name, entry] : commands()) {
    CLI::App* subcommand = add_subcommand(app, name, entry.summary);
    ParsedArguments arguments(*subcommand);
    entry.command->declare(arguments);
    subcommand->callback([&chosen, command = entry.command.get()] { chosen = command; });
  }
  if (!words.empty()) refuse_unknown_command(app, words.front());
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? exit_done : exit_bad_input;
  }
  const int status = chosen->run();
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
  return status;
}

}  // namespace

std::vector<std::string> split_list(std::string_view text, const std::vector<std::string>& known) {
  std::vector<std::string> items;
  while (text.find_first_not_of(' ') != std::string_view::npos) {
    text.remove_prefix(text.find_first_not_of(' '));
    const auto ends_at = [&](std::size_t place) { return place == text.size() || text[place] == ','; };
    std::size_t end = 0;
    for (const std::string& name : known) {
      if (text.starts_with(name) && ends_at(name.size())) end = std::max(end, name.size());
    }
    const std::size_t closing =
        end == 0 && text.starts_with('"') ? text.find('"', 1) : std::string_view::npos;
    const bool quoted = closing != std::string_view::npos && ends_at(closing + 1);
    if (quoted) end = closing + 1;
    for (int depth = 0; end < text.size() && (text[end] != ',' || depth > 0); ++end)
      depth += text[end] == '[' ? 1 : text[end] == ']' ? -1 : 0;
    items.emplace_back(quoted ? text.substr(1, end - 2) : text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return items;
}

void add_command(const std::string& name, const std::string& summary, std::unique_ptr<Command> command) {
  commands()[name] = {summary, std::move(command)};
}

AllocationCounter allocation_counter() { return given_counter; }

int run_command(const std::vector<std::string>& words, AllocationCounter counter) {
  given_counter = counter;
  announce_crashes(exit_bad_input);
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is then an error with a message, like a full disk
  try {
    spdlog::set_default_logger(spdlog::stderr_color_mt("metahill"));
    spdlog::set_pattern("%^%l%$: %v");
    return dispatch(words);
  } catch (const InputError& error) {
    spdlog::error("{}", error.what());
    return exit_bad_input;
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return exit_failed;
  }
}

}  // namespace metahill::cli
