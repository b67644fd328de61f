#pragma once

#include "metahill/results/database.hpp"

namespace metahill {

/// A results folder that this process alone may write to, for as long as this lives.
class Store {
 public:
  /// Makes the folder if need be. Throws InputError, and changes nothing, if it holds something other than
  /// this study's results, or another process has it.
  Store(const std::filesystem::path& folder, const Plan& plan);
  /// Throws as the constructor would, but begins no version.
  static void check(const std::filesystem::path& folder, const Plan& plan) {
    const Store trial(folder, plan, Unchanged());
  }

  Database* operator->() { return &database_; }
  /// Stores a run. The page goes, as it shows other results.
  void put_run(const Job& job, const PackedRun& run);

 private:
  struct Unchanged {};
  Store(const std::filesystem::path& folder, const Plan& plan, Unchanged tag);

  class Lock {
   public:
    explicit Lock(const std::filesystem::path& folder);
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock();

   private:
    int descriptor_;
  };

  Lock lock_;
  Database database_;
  std::filesystem::path page_;  ///< until it is removed
};

/// Where a results folder keeps what this plan's runs share and take long to make; see Cache::kept.
[[nodiscard]] std::filesystem::path cache_folder(const std::filesystem::path& folder, const Plan& plan);

/// results/NAME, with whatever could lead out of results/ replaced.
[[nodiscard]] std::filesystem::path default_folder(const Plan& plan);

/// Marks a folder as one for results, so that files can be put there before the study runs. Throws as Store
/// does.
void claim_folder(const std::filesystem::path& folder);

}  // namespace metahill
