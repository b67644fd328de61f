#include "metahill/results/database.hpp"

#include <set>
#include <unordered_map>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "metahill/results/stored_paths.hpp"
#include "metahill/study/plan_json.hpp"
#include "metahill/support/digest.hpp"

namespace metahill {
namespace {

constexpr int application_id = 0x4D48494C;  // "MHIL"
constexpr int format_version = 2;
constexpr int patience_ms = 120'000;
constexpr unsigned seed_bits = 20;
constexpr std::size_t bytes_read_at_once = 1U << 20U;

constexpr const char* tables = R"(
  CREATE TABLE study (id INTEGER PRIMARY KEY, build TEXT, shard INTEGER, shards INTEGER, digest TEXT, plan TEXT,
                      loaded TEXT, home TEXT, time TEXT);
  CREATE TABLE jobs (id INTEGER PRIMARY KEY, key TEXT UNIQUE, layout TEXT, description TEXT);
  CREATE TABLE runs (id INTEGER PRIMARY KEY, job AS (id >> 20), seed AS (id & 1048575),
                     status INTEGER, head BLOB, episodes BLOB, state BLOB);
)";

constexpr const char* from_format_1 = R"(
  ALTER TABLE study ADD COLUMN loaded TEXT;
  ALTER TABLE study ADD COLUMN home TEXT;
  ALTER TABLE study ADD COLUMN time TEXT;
  PRAGMA user_version = 2;
)";

std::int64_t run_id(std::int64_t job, int seed) { return job * (1 << seed_bits) + seed; }

}  // namespace

struct Database::Connection {
  std::string path;
  std::filesystem::path folder;
  SQLite::Database db;
  std::optional<SQLite::Statement> find_job, insert_run;
  std::unordered_map<std::string, std::int64_t> job_ids;
  std::set<std::int64_t> damaged_runs;
  int version = 1;     ///< of the study that is being written
  std::string loaded;  ///< the digest of its plan, before any tuning
  bool writing = false;

  // Even a reader opens it for writing if it may, to roll back what a killed run left half done.
  Connection(const std::filesystem::path& file, bool create)
      : path(file),
        folder(file.parent_path()),
        db(path, SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX | (create ? SQLite::OPEN_CREATE : 0),
           patience_ms) {}

  [[noreturn]] void damaged(const std::string& cause) const {
    throw InputError(
        fmt::format("{} is damaged, or is not a results file ({}). It is left as it is; restore a copy, "
                    "or run the study into another folder",
                    path, cause));
  }

  template <class Work>
  auto guarded(Work work) const {
    try {
      return work();
    } catch (const SQLite::Exception& error) {
      const int code = error.getErrorCode();
      if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) damaged(error.what());
      throw std::runtime_error(
          fmt::format("{}: {}. The runs that are stored are safe; mend the cause, such as a full "
                      "disk, and repeat the command",
                      path, error.what()));
    }
  }

  [[nodiscard]] std::int64_t number(const std::string& query) { return db.execAndGet(query).getInt64(); }

  void begin() {
    if (std::exchange(writing, true)) return;
    db.exec("BEGIN IMMEDIATE");
    if (number("PRAGMA user_version") == 1) db.exec(from_format_1);
  }

  void prepare(bool create) {
    if (number("SELECT count(*) FROM sqlite_master") == 0) {
      if (!create) throw InputError(fmt::format("{} holds no study yet; run one into that folder", path));
      db.exec("PRAGMA page_size = 16384");
      begin();
      db.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                          format_version, tables));
    }
    if (number("PRAGMA application_id") != application_id) damaged("another program wrote it");
    if (const auto format = number("PRAGMA user_version"); format > format_version) {
      throw InputError(fmt::format(
          "{} has format version {}, and this metahill reads up to version {}; use a newer metahill", path,
          format, format_version));
    }
    find_job.emplace(db, "SELECT id FROM jobs WHERE key = ?");
    insert_run.emplace(
        db, "INSERT OR REPLACE INTO runs (id, status, head, episodes, state) VALUES (?, ?, ?, ?, ?)");
  }

  /// 0 if it is not stored.
  std::int64_t id_of(const Job& job) {
    if (const auto known = job_ids.find(job.key); known != job_ids.end()) return known->second;
    find_job->bind(1, job.key);
    const std::int64_t id = find_job->executeStep() ? find_job->getColumn(0).getInt64() : 0;
    find_job->reset();
    if (id != 0) job_ids[job.key] = id;
    return id;
  }

  std::int64_t id_for_writing(const Job& job) {
    begin();
    if (const std::int64_t id = id_of(job); id != 0) return id;
    SQLite::Statement insert(db, "INSERT INTO jobs (key, description) VALUES (?, ?)");
    insert.bind(1, job.key);
    insert.bind(2, with_relative_paths(to_json_text(job), folder));
    insert.exec();
    return job_ids[job.key] = db.getLastInsertRowid();
  }

  std::vector<PackedRun> some_runs(const Job& job, int first, int last, Detail detail) {
    constexpr std::array columns{"'', ''", "episodes, ''", "episodes, state"};
    SQLite::Statement select(
        db, fmt::format("SELECT seed, status, head, {} FROM runs WHERE id BETWEEN {} AND {} ORDER BY id",
                        columns.at(static_cast<std::size_t>(detail)), run_id(id_of(job), first),
                        run_id(id_of(job), last)));
    std::vector<PackedRun> runs;
    for (std::size_t bytes = 0; bytes < bytes_read_at_once && select.executeStep();) {
      const PackedRun& run = runs.emplace_back(PackedRun{
          select.getColumn(0).getInt(), static_cast<Status>(select.getColumn(1).getInt()),
          select.getColumn(2).getString(), select.getColumn(3).getString(), select.getColumn(4).getString()});
      if (run.seed < first || run.seed > last) damaged("its runs are out of order");
      first = run.seed + 1;
      bytes += sizeof run + run.head.size() + run.episodes.size() + run.state.size();
    }
    return runs;
  }
};

Database::Database(const std::filesystem::path& folder, bool create) {
  const std::filesystem::path file = absolute(folder / file_name).lexically_normal();
  if (!create && !is_regular_file(file)) {
    throw InputError(
        fmt::format("{} holds no {}; give the folder that `metahill run` wrote", folder.string(), file_name));
  }
  try {
    connection_ = std::make_unique<Connection>(file, create);
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
  connection_->guarded([&] { connection_->prepare(create); });
}

Database::Database(Database&&) noexcept = default;
Database::~Database() = default;

int Database::latest_version() const {
  return connection_->guarded(
      [&] { return static_cast<int>(connection_->number("SELECT max(id) FROM study WHERE id > 0")); });
}

std::optional<StoredStudy> Database::study(int version) const {
  return connection_->guarded([&]() -> std::optional<StoredStudy> {
    SQLite::Statement select(
        connection_->db,
        fmt::format("SELECT plan, digest, shard, shards, build, {} FROM study WHERE id = {}",
                    connection_->number("PRAGMA user_version") == 1 ? "'', ''" : "time, home", version));
    if (!select.executeStep()) return std::nullopt;
    const auto text = [&](int column) { return select.getColumn(column).getString(); };
    StoredStudy study{.shard = {select.getColumn(2).getInt(), select.getColumn(3).getInt()},
                      .build = text(4),
                      .version = version,
                      .time = text(5)};
    if (digest(text(0)) != text(1) || study.shard.index < 1 || study.shard.index > study.shard.count)
      return std::nullopt;
    study.plan = plan_from_json(with_absolute_paths(text(0), connection_->folder, text(6), study.files));
    return study;
  });
}

bool Database::has(const Job& job) const {
  return connection_->guarded([&] { return connection_->id_of(job) != 0; });
}

std::vector<std::optional<Status>> Database::statuses(const Job& job, int seeds) const {
  std::vector<std::optional<Status>> all(seeds + 1);
  for_each_packed(job, 1, seeds, Detail::state, [&](const PackedRun& run) {
    if (is_intact(job, run)) all[run.seed] = run.status;
    if (!all[run.seed]) connection_->damaged_runs.insert(run_id(connection_->id_of(job), run.seed));
  });
  return all;
}

void Database::for_each_packed(const Job& job, int first, int last, Detail detail,
                               const std::function<void(const PackedRun&)>& visit) const {
  while (first <= last) {
    const auto runs = connection_->guarded([&] { return connection_->some_runs(job, first, last, detail); });
    if (runs.empty()) return;
    std::ranges::for_each(runs, visit);
    first = runs.back().seed + 1;
  }
}

void Database::for_each_run(const Job& job, int first, int last, Detail detail,
                            const std::function<void(const Run&)>& visit) const {
  for_each_packed(job, first, last, detail, [&](const PackedRun& packed) {
    const std::optional<Run> run = unpack(job, packed, detail);
    if (run) return visit(*run);
    connection_->damaged_runs.insert(run_id(connection_->id_of(job), packed.seed));
  });
}

std::string Database::layout(const Job& job) const {
  return connection_->guarded([&] {
    SQLite::Statement select(connection_->db,
                             fmt::format("SELECT layout FROM jobs WHERE id = {}", connection_->id_of(job)));
    return select.executeStep() ? select.getColumn(0).getString() : "";
  });
}

std::size_t Database::damaged_runs() const { return connection_->damaged_runs.size(); }

void Database::check_length() const {
  Connection& file = *connection_;
  const auto bytes =
      file.guarded([&] { return file.number("PRAGMA page_count") * file.number("PRAGMA page_size"); });
  // SQLite reads a last page that was cut as if it ended in zeros.
  if (!file.writing && std::cmp_less(std::filesystem::file_size(file.path), bytes))
    file.damaged("it is cut short");
}

void Database::check_structure() const {
  const std::string verdict = connection_->guarded(
      [&] { return connection_->db.execAndGet("PRAGMA integrity_check(1)").getString(); });
  if (verdict != "ok") connection_->damaged(verdict);
}

int Database::begin_version(const Plan& loaded) {
  Connection& file = *connection_;
  file.loaded = digest(with_relative_paths(to_json_text(loaded), file.folder));
  file.guarded([&] {
    file.begin();
    const bool same =
        file.number(fmt::format("SELECT count(*) FROM study WHERE id > 0 AND id = {} AND loaded = '{}'",
                                latest_version(), file.loaded)) > 0;
    file.version = latest_version() + (same ? 0 : 1);
  });
  return file.version;
}

void Database::put_study(const Plan& plan, Shard shard, const std::string& build) {
  Connection& file = *connection_;
  const std::string text = with_relative_paths(to_json_text(plan), file.folder);
  file.guarded([&] {
    file.begin();
    SQLite::Statement insert(file.db,
                             "INSERT OR REPLACE INTO study VALUES (?, ?, ?, ?, ?, ?, ?, ?, datetime())");
    SQLite::bind(insert, file.version, build, shard.index, shard.count, digest(text), text, file.loaded,
                 file.folder.string());
    insert.exec();
  });
}

void Database::put_layout(const Job& job, const std::string& layout) {
  connection_->guarded([&] {
    SQLite::Statement update(connection_->db, fmt::format("UPDATE jobs SET layout = ? WHERE id = {}",
                                                          connection_->id_for_writing(job)));
    update.bindNoCopy(1, layout);
    update.exec();
  });
}

void Database::put_run(const Job& job, const PackedRun& run) {
  connection_->guarded([&] {
    SQLite::Statement& insert = *connection_->insert_run;
    insert.bind(1, run_id(connection_->id_for_writing(job), run.seed));
    insert.bind(2, static_cast<int>(run.status));
    int column = 3;
    for (const std::string* part : {&run.head, &run.episodes, &run.state}) {
      insert.bindNoCopy(column++, part->data(), static_cast<int>(part->size()));
    }
    insert.exec();
    insert.reset();
  });
}

void Database::commit() {
  if (std::exchange(connection_->writing, false))
    connection_->guarded([&] { connection_->db.exec("COMMIT"); });
}

}  // namespace metahill
