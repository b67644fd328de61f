#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "metahill/results/codec.hpp"
#include "metahill/study/shard.hpp"

namespace metahill {

/// The study that a results file was last run for.
struct StoredStudy {
  Plan plan;
  Shard shard;
  std::string build;
};

/// results.db; docs/results.md gives its format. What is damaged or not ours throws InputError. Writes gather
/// in a transaction until `commit`.
class Database {
 public:
  static constexpr const char* file_name = "results.db";

  Database(const std::filesystem::path& folder, bool create);
  Database(Database&&) noexcept;
  ~Database();

  /// None if the file is new.
  [[nodiscard]] std::optional<StoredStudy> study() const;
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
  void check_structure() const;

  void put_study(const Plan& plan, Shard shard, const std::string& build);
  void put_layout(const Job& job, const std::string& layout);
  void put_run(const Job& job, const PackedRun& run);
  void commit();

 private:
  struct Connection;
  std::unique_ptr<Connection> connection_;
};

}  // namespace metahill
