#include "envs/table/lines.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstring>

#include <fmt/format.h>
#include <iconv.h>

#include "envs/table/table.hpp"
#include "envs/table/text.hpp"
#include "metahill/support/errors.hpp"

namespace metahill::table {
namespace {

constexpr std::size_t block_bytes = std::size_t{128} << 10;

}  // namespace

Lines::Lines(std::filesystem::path file, std::string encoding)
    : path_(std::move(file)), encoding_(std::move(encoding)) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path_, error)) {
    refuse(error ? error.message() : "is not an ordinary file, such as a table must be", 0);
  }
  file_.reset(std::fopen(path_.c_str(), "rb"));
  if (!file_) refuse(std::generic_category().message(errno), 0);
  if (encoding_ == "UTF-8") return;
  iconv_t decoder = iconv_open("UTF-8", encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
    refuse(fmt::format("unknown encoding '{}'; `iconv -l` lists the known ones", encoding_), 0);
  }
  decoder_.reset(decoder, iconv_close);
}

std::optional<std::string_view> Lines::next() {
  // The byte after a CR must be in the buffer too, as it may be an LF.
  while (std::min(next_lf_, next_cr_ + 1) >= end_ && refill()) {
  }
  if (begin_ == end_) return std::nullopt;
  const std::size_t stop = std::min(next_lf_, next_cr_);
  std::string_view line(buffer_.data() + begin_, stop - begin_);
  begin_ = std::min(end_, stop + (next_lf_ == stop + 1 ? 2 : 1));
  if (next_lf_ < begin_) next_lf_ = find('\n', begin_);
  if (next_cr_ < begin_) next_cr_ = find('\r', begin_);
  ++number_;
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
  return line;
}

void Lines::restart(std::size_t skipped) {
  std::rewind(file_.get());
  if (decoder_) iconv(decoder_.get(), nullptr, nullptr, nullptr, nullptr);
  undecoded_.clear();
  begin_ = end_ = next_lf_ = next_cr_ = number_ = 0;
  while (number_ < skipped && next()) {
  }
}

void Lines::refuse(std::string_view cause, std::optional<std::size_t> line) const {
  const std::size_t at = line.value_or(number_);
  throw InputError(fmt::format("{}{}: {}", path_.string(), at > 0 ? fmt::format(":{}", at) : "", cause));
}

void Lines::require_unicode(std::string_view text) const {
  if (!is_unicode(text)) refuse_encoding();
}

void Lines::refuse_encoding() const {
  refuse(
      fmt::format("this is not {} text. Set 'encoding' (such as windows-1252 or UTF-16); save a workbook "
                  "as CSV, and unpack a compressed file",
                  encoding_));
}

bool Lines::refill() {
  const std::size_t kept = end_ - begin_;
  if (kept > limits::line_bytes) {
    refuse(fmt::format("the line is longer than the limit of {} MiB", limits::line_bytes >> 20), number_ + 1);
  }
  if (kept > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, kept);
  if (buffer_.size() < kept + block_bytes) buffer_.resize(2 * (kept + block_bytes));
  char* const out = buffer_.data() + kept;
  const std::size_t room = buffer_.size() - kept;
  const std::size_t added = decoder_ ? read_decoded(out, room) : std::fread(out, 1, room, file_.get());
  if (std::ferror(file_.get()) != 0) refuse(std::generic_category().message(errno), 0);
  begin_ = 0;
  end_ = kept + added;
  next_lf_ = find('\n', 0);
  next_cr_ = find('\r', 0);
  return added > 0;
}

std::size_t Lines::read_decoded(char* out, std::size_t room) {
  const std::size_t kept = undecoded_.size();
  undecoded_.resize(std::max(kept, block_bytes));
  std::size_t left = kept + std::fread(undecoded_.data() + kept, 1, undecoded_.size() - kept, file_.get());
  char* in = undecoded_.data();
  std::size_t unused = room;
  iconv(decoder_.get(), &in, &left, &out, &unused);
  if (left > 0 && unused == room) refuse_encoding();
  undecoded_ = std::string(in, left);
  return room - unused;
}

std::size_t Lines::find(char wanted, std::size_t from) const {
  return std::min(end_, std::string_view(buffer_.data(), end_).find(wanted, from));
}

}  // namespace metahill::table
