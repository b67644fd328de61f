#include "metahill/report/report.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "apps/command.hpp"
#include "metahill/prose/notes.hpp"
#include "metahill/support/files.hpp"

namespace metahill::cli {
namespace {

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override { arguments.required("dir", folder_, "A results folder"); }

  int run() override {
    const Results results(folder_);
    if (const std::string note = unfinished_note(results); !note.empty()) spdlog::warn("{}", note);
    const ReportText report = report_text(Analysis(results));
    std::filesystem::path path = results.report_path();
    if (!report.replay_fault.empty()) {
      spdlog::warn("some runs could not be played again, so their pictures are missing: {}",
                   report.replay_fault);
      // The earlier page may hold pictures that can no longer be made.
      if (exists(path)) path.replace_filename(path.stem().string() + "-without-replays.html");
    }
    write_file(path, report.html);
    fmt::print("Report: {}\n", path.string());
    return exit_done;
  }

 private:
  std::string folder_;
};

const Registered<Report> report_command("report", "Build report.html again");

}  // namespace
}  // namespace metahill::cli
