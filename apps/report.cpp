#include <spdlog/spdlog.h>

#include "apps/study_options.hpp"
#include "metahill/prose/notes.hpp"

namespace metahill::cli {
namespace {

class Report final : public Command {
 public:
  void declare(Arguments& arguments) override { arguments.required("dir", folder_, "A results folder"); }

  int run() override {
    const Results results(folder_);
    if (const std::string note = unfinished_note(results); !note.empty()) spdlog::warn("{}", note);
    show_report(Analysis(results));
    return exit_done;
  }

 private:
  std::string folder_;
};

const Registered<Report> report_command("report", "Build report.html again");

}  // namespace
}  // namespace metahill::cli
