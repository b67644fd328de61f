#include "metahill/export/export.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <spdlog/spdlog.h>

#include "apps/command.hpp"
#include "metahill/export/latex.hpp"
#include "metahill/export/table_writer.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/study/resolved.hpp"
#include "metahill/study/values.hpp"

namespace metahill::cli {
namespace {

class Export final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("dir", folder_, "A results folder");
    arguments.optional("--table", table_, fmt::to_string(fmt::join(table_names(), ", ")));
    arguments.optional("--format", format_,
                       "csv, json or latex, in which the summary is a table for a paper");
    arguments.flag("--every-episode", every_episode_,
                   "Give curves a point for each episode, not the report's points");
    arguments.optional("--study", study_,
                       "winners or grids: write the resolved study as YAML, with those for what was tuned");
  }

  int run() override {
    if (!study_.empty()) return write_study();
    const Texts formats{"csv", "json", "latex"};
    const auto format = std::ranges::find(formats, format_);
    if (format == formats.end())
      throw InputError(fmt::format("there is no format '{}'; {}", format_, suggest(format_, formats)));
    const Results results(folder_);
    if (const std::string note = unfinished_note(results); !note.empty()) {
      spdlog::warn("{}", note);
      if (format_ == "latex") fmt::print("% {}\n", note);
    }
    if (table_ == "summary" && format_ == "latex") {
      fmt::print("{}", paper_table(Analysis(results)));
      return exit_done;
    }
    TableWriter out(stdout, static_cast<TableFormat>(format - formats.begin()));
    export_table(results, table_, out, every_episode_);
    return exit_done;
  }

 private:
  [[nodiscard]] int write_study() const {
    const Value tuned = option_value(study_, Parameter::choice("study", {"winners", "grids"}, ""));
    fmt::print("{}", resolved_yaml(Results(folder_).plan(),
                                   to_text(tuned) == "grids" ? Tuned::grids : Tuned::winners));
    return exit_done;
  }

  std::string study_, folder_, table_ = "summary", format_ = "csv";
  bool every_episode_ = false;
};

const Registered<Export> export_command("export", "Write one table of results to standard output");

}  // namespace
}  // namespace metahill::cli
