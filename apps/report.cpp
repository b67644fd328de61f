#include "metahill/report/report.hpp"

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "apps/command.hpp"
#include "metahill/prose/notes.hpp"

namespace metahill::cli {
namespace {

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override { arguments.required("dir", folder_, "A results folder"); }

  int run() override {
    const Results results(folder_);
    if (const std::string note = unfinished_note(results); !note.empty()) spdlog::warn("{}", note);
    fmt::print("Report: {}\n", write_report(Analysis(results)).string());
    return exit_done;
  }

 private:
  std::string folder_;
};

const Registered<Report> report_command("report", "Build report.html again");

}  // namespace
}  // namespace metahill::cli
