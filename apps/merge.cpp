
#include "metahill/results/merge.hpp"

#include "apps/study_options.hpp"

namespace metahill::cli {
namespace {

class Merge final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("out", out_, "The folder to merge into");
    arguments.repeated("dirs", folders_, "Each shard's folder");
    arguments.flag("--no-report", no_report_, "Do not write report.html");
  }

  int run() override {
    merge_shards(out_, {folders_.begin(), folders_.end()});
    return conclude(out_, !no_report_);
  }

 private:
  std::string out_;
  std::vector<std::string> folders_;
  bool no_report_ = false;
};

const Registered<Merge> merge_command("merge", "Join the shards of a study");

}  // namespace
}  // namespace metahill::cli
