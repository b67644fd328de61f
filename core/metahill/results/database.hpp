#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "metahill/results/codec.hpp"
#include "metahill/study/shard.hpp"

namespace metahill {

/// One version of the study that a results file was run for.
struct StoredStudy {
  Plan plan;
  Shard shard;
  std::string build;
  int version = 1;
  std::string time;                          ///< when it was last run, in UTC; empty in format 1
  std::vector<std::filesystem::path> files;  ///< that it reads, where they are now
};

/// The page of the latest version or, with a mark such as "@2", of that one.
[[nodiscard]] inline std::filesystem::path report_file(const std::filesystem::path& folder,
                                                       const std::string& mark = "") {
  return folder / ("report" + mark + ".html");
}

/// results.db; docs/results.md gives its format. A damaged run counts as missing; other damage, or a file
/// that is not ours, throws InputError. Writes gather in a transaction until `commit`.
class Database {
 public:
  static constexpr const char* file_name = "results.db";

  Database(const std::filesystem::path& folder, bool create);
  Database(Database&&) noexcept;
  ~Database();

  /// The number of the latest version, from 1; 0 if the file is new.
  [[nodiscard]] int latest_version() const;
  /// None if that version's plan is damaged.
  [[nodiscard]] std::optional<StoredStudy> study(int version) const;
  [[nodiscard]] bool has(const Job& job) const;
  /// For each of the seeds 0 to `seeds`: the status of its stored run.
  [[nodiscard]] std::vector<std::optional<Status>> statuses(const Job& job, int seeds) const;
  /// In order. It holds no lock while `visit` runs, so a slow reader does not hold up a running study.
  void for_each_packed(const Job& job, int first, int last, Detail detail,
                       const std::function<void(const PackedRun&)>& visit) const;
  void for_each_run(const Job& job, int first, int last, Detail detail,
                    const std::function<void(const Run&)>& visit) const;
  /// Packed; empty if none is stored.
  [[nodiscard]] std::string layout(const Job& job) const;
  /// How many damaged runs it has met so far.
  [[nodiscard]] std::size_t damaged_runs() const;
  /// To be called only while no other process writes.
  void check_length() const;
  void check_structure() const;

  /// Makes `put_study` write a new version, unless this plan, as it was loaded, is that of the latest.
  /// Returns its number.
  int begin_version(const Plan& loaded);
  void put_study(const Plan& plan, Shard shard, const std::string& build);
  void put_layout(const Job& job, const std::string& layout);
  void put_run(const Job& job, const PackedRun& run);
  void commit();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace metahill
