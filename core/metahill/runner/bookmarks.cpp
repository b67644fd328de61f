#include "metahill/runner/bookmarks.hpp"

#include <utility>

#include <fmt/format.h>

#include "metahill/support/digest.hpp"
#include "metahill/support/files.hpp"

namespace metahill {

std::filesystem::path Shelf::file(const Job& job, int seed) const {
  return folder / fmt::format("{}-{}", job.key, seed);
}

Bookmarks::Bookmarks(const Job& job, Shelf shelf)
    : job_(job), shelf_(std::move(shelf)), any_left_(is_directory(shelf_.folder)) {}

// A file is the digest of the rest, the proof's digest, its number of episodes on a line, and the bytes.
Bookmarks::Resumption Bookmarks::open(int seed) {
  constexpr std::size_t digits = 32;
  constexpr std::size_t most_mib = 1U << 20U;
  held_.erase(seed);
  if (!any_left_ || !exists(shelf_.file(job_, seed))) return {};
  const std::string file = read_file(shelf_.file(job_, seed), most_mib);
  if (file.size() < digits || !file.starts_with(digest(std::string_view(file).substr(digits)))) return {};
  const std::size_t line_end = file.find('\n');
  const Held& held = held_[seed] = {file.substr(line_end + 1), file.substr(digits, digits)};
  return {held.bytes, std::stoi(file.substr(2 * digits, line_end - 2 * digits))};
}

void Bookmarks::write(const std::string& bytes, const Bookmark& next) try {
  const std::string rest = fmt::format("{}{}\n{}", next.digest, next.episodes, bytes);
  create_directories(shelf_.folder);
  write_file(shelf_.file(job_, next.seed), digest(rest) + rest);
} catch (const std::runtime_error&) {
  return;  // The run is worth more than its bookmark. A full disk is reported when a run is stored.
}

bool Bookmarks::due() {
  constexpr int times_the_writing = 50;  // so that large learners lose little time to it
  if (shelf_.folder.empty()) return false;
  const Clock::time_point now = Clock::now();
  if (now - last_due_ < std::chrono::duration<double>(shelf_.seconds) + times_the_writing * writing_)
    return false;
  last_due_ = now;
  writing_ = {};
  return true;
}

bool Bookmarks::keep(Bookmark bookmark) {
  Held& held = held_[bookmark.seed];
  if (!held.proof.empty() && held.proof != bookmark.digest) return false;
  if (held.proof.empty() && !held.bytes.empty()) {
    const Clock::time_point start = Clock::now();
    write(held.bytes, bookmark);
    writing_ += Clock::now() - start;
  }
  held = {std::move(bookmark.bytes)};
  return true;
}

bool Bookmarks::close(int seed) {
  const auto held = held_.extract(seed);
  return held.empty() || held.mapped().proof.empty();
}

void Bookmarks::discard(int seed) { remove(shelf_.file(job_, seed)); }

}  // namespace metahill
