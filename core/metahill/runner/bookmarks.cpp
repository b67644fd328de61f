#include "metahill/runner/bookmarks.hpp"

#include <utility>

#include <fmt/format.h>

#include "metahill/support/files.hpp"

namespace metahill {

std::filesystem::path Shelf::file(const Job& job, int seed) const {
  return folder / fmt::format("{}-{}", job.key, seed);
}

Bookmarks::Bookmarks(const Job& job, Shelf shelf)
    : job_(job), shelf_(std::move(shelf)), any_left_(is_directory(shelf_.folder)) {}

// A file has the proof's episodes and its digest on a line, and then the bytes.
Bookmarks::Resumption Bookmarks::open(int seed) {
  held_.erase(seed);
  const std::optional<std::string> file = any_left_ ? read_if_kept(shelf_.file(job_, seed)) : std::nullopt;
  if (!file) return {};
  const std::size_t space = file->find(' ');
  const std::size_t end = file->find('\n');
  const Held& held = held_[seed] = {file->substr(end + 1), file->substr(space + 1, end - space - 1)};
  return {held.bytes, std::stoi(file->substr(0, space))};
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
    try_to_keep(shelf_.file(job_, bookmark.seed),
                fmt::format("{} {}\n{}", bookmark.episodes, bookmark.digest, held.bytes));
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
