#include "metahill/results/database.hpp"

#include <unordered_map>
#include <utility>

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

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
  CREATE TABLE study (id INTEGER PRIMARY KEY, build TEXT, shard INTEGER, shards INTEGER, digest TEXT, plan TEXT);
  CREATE TABLE jobs (id INTEGER PRIMARY KEY, key TEXT UNIQUE, layout TEXT, description TEXT);
  CREATE TABLE runs (id INTEGER PRIMARY KEY, job AS (id >> 20), seed AS (id & 1048575),
                     status INTEGER, head BLOB, episodes BLOB, state BLOB);
)";

std::int64_t run_id(std::int64_t job, int seed) { return job * (1 << seed_bits) + seed; }

}  // namespace

struct Database::Connection {
  std::string path;
  SQLite::Database db;
  std::optional<SQLite::Statement> find_job, insert_run;
  std::unordered_map<std::string, std::int64_t> job_ids;
  bool writing = false;

  // Even a reader opens it for writing if it may, to roll back what a killed run left half done.
  Connection(const std::filesystem::path& file, bool create)
      : path(file),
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

  void begin() {
    if (!writing) db.exec("BEGIN IMMEDIATE");
    writing = true;
  }

  void prepare(bool create) {
    if (db.execAndGet("SELECT count(*) FROM sqlite_master").getInt() == 0) {
      if (!create) throw InputError(fmt::format("{} holds no study yet; run one into that folder", path));
      db.exec("PRAGMA page_size = 16384");
      begin();
      db.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", application_id,
                          format_version, tables));
    }
    if (db.execAndGet("PRAGMA application_id").getInt() != application_id)
      damaged("another program wrote it");
    if (const int version = db.execAndGet("PRAGMA user_version").getInt(); version > format_version) {
      throw InputError(fmt::format(
          "{} has format version {}, and this metahill reads up to version {}; use a newer metahill", path,
          version, format_version));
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
    insert.bind(2, to_json_text(job));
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
  const std::filesystem::path file = absolute(folder / file_name);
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

std::optional<StoredStudy> Database::study() const {
  return connection_->guarded([&]() -> std::optional<StoredStudy> {
    SQLite::Statement select(connection_->db, "SELECT plan, digest, shard, shards, build FROM study");
    if (!select.executeStep()) return std::nullopt;
    const std::string text = select.getColumn(0).getString();
    const Shard shard{select.getColumn(2).getInt(), select.getColumn(3).getInt()};
    if (digest(text) != select.getColumn(1).getString() || shard.index < 1 || shard.index > shard.count) {
      connection_->damaged("its plan fails its checksum");
    }
    return StoredStudy{plan_from_json(text), shard, select.getColumn(4).getString()};
  });
}

bool Database::has(const Job& job) const {
  return connection_->guarded([&] { return connection_->id_of(job) != 0; });
}

std::vector<std::optional<Status>> Database::statuses(const Job& job, int seeds) const {
  return connection_->guarded([&] {
    std::vector<std::optional<Status>> all(seeds + 1);
    const std::int64_t id = connection_->id_of(job);
    if (id == 0) return all;
    SQLite::Statement select(connection_->db,
                             fmt::format("SELECT seed, status FROM runs WHERE id BETWEEN {} AND {}",
                                         run_id(id, 1), run_id(id, seeds)));
    while (select.executeStep()) {
      if (select.getColumn(0).getInt() > seeds) connection_->damaged("its runs are out of order");
      all[select.getColumn(0).getInt()] = static_cast<Status>(select.getColumn(1).getInt());
    }
    return all;
  });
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
    if (!run) {
      connection_->damaged(fmt::format("run {} of {} on {} fails its checksum", packed.seed, job.learner.type,
                                       job.environment.type));
    }
    visit(*run);
  });
}

std::string Database::layout(const Job& job) const {
  return connection_->guarded([&] {
    SQLite::Statement select(connection_->db,
                             fmt::format("SELECT layout FROM jobs WHERE id = {}", connection_->id_of(job)));
    return select.executeStep() ? select.getColumn(0).getString() : "";
  });
}

void Database::check_structure() const {
  const std::string verdict = connection_->guarded(
      [&] { return connection_->db.execAndGet("PRAGMA integrity_check(1)").getString(); });
  if (verdict != "ok") connection_->damaged(verdict);
}

void Database::put_study(const Plan& plan, Shard shard, const std::string& build) {
  connection_->guarded([&] {
    connection_->begin();
    connection_->db.exec(fmt::format("PRAGMA user_version = {}", format_version));
    const std::string text = to_json_text(plan);
    SQLite::Statement insert(connection_->db, "INSERT OR REPLACE INTO study VALUES (1, ?, ?, ?, ?, ?)");
    insert.bind(1, build);
    insert.bind(2, shard.index);
    insert.bind(3, shard.count);
    insert.bind(4, digest(text));
    insert.bindNoCopy(5, text);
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
