#include "metahill/export/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "apps/command.hpp"
#include "metahill/prose/notes.hpp"

namespace metahill::cli {
namespace {

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--table", table_, fmt::to_string(fmt::join(table_names(), ", ")));
    arguments.optional("--format", format_, "csv, json or latex");
    arguments.flag("--every-episode", every_episode_,
                   "Give curves a point for each episode, not the report's points");
  }

  int run() override {
    const Texts formats{"csv", "json", "latex"};
    const auto format = std::ranges::find(formats, format_);
    if (format == formats.end())
      throw InputError(fmt::format("there is no format '{}'; {}", format_, suggest(format_, formats)));
    const Results results(folder_);
    if (const std::string note = unfinished_note(results); !note.empty()) spdlog::warn("{}", note);
    TableWriter out(stdout, static_cast<TableFormat>(format - formats.begin()));
    export_table(results, table_, out, every_episode_);
    return exit_done;
  }

 private:
  std::string folder_, table_ = "summary", format_ = "csv";
  bool every_episode_ = false;
};

const Registered<Export> export_command("export", "Write one table of results to standard output");

}  // namespace
}  // namespace metahill::cli
