#include "metahill/support/line_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>

#include <archive.h>
#include <fmt/format.h>
#include <iconv.h>

#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

constexpr std::size_t block_bytes = std::size_t{128} << 10;

std::string fault_of(archive* file) {
  if (archive_errno(file) == EACCES) return "cannot be read: " + std::generic_category().message(EACCES);
  const char* const cause = archive_error_string(file);
  return fmt::format("cannot be read: {}", cause != nullptr ? cause : "it is damaged or cut short");
}

}  // namespace

LineReader::LineReader(std::filesystem::path file, std::string encoding)
    : path_(std::move(file)), encoding_(std::move(encoding)) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path_, error)) {
    refuse("cannot be read: " + (error ? error.message() : "it is a folder, a pipe or a device"), 0);
  }
  restart();
  if (encoding_ == "UTF-8") return;
  iconv_t decoder = iconv_open("UTF-8", encoding_.c_str());
  if (reinterpret_cast<std::intptr_t>(decoder) == -1) {
    refuse(fmt::format("unknown encoding '{}'; `iconv -l` lists the known ones", encoding_), 0);
  }
  decoder_.reset(decoder, iconv_close);
}

std::optional<std::string_view> LineReader::next() {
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

void LineReader::restart(std::size_t skipped) {
  file_.reset(archive_read_new(), archive_read_free);
  for (const auto support :
       {archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_format_raw, archive_read_support_format_empty}) {
    support(file_.get());
  }
  archive_entry* entry = nullptr;
  if (archive_read_open_filename(file_.get(), path_.c_str(), block_bytes) < 0 ||
      archive_read_next_header(file_.get(), &entry) < 0) {
    refuse(fault_of(file_.get()), 0);
  }
  if (archive_format(file_.get()) == ARCHIVE_FORMAT_EMPTY) file_.reset();
  if (decoder_) iconv(decoder_.get(), nullptr, nullptr, nullptr, nullptr);
  undecoded_.clear();
  begin_ = end_ = next_lf_ = next_cr_ = number_ = 0;
  while (number_ < skipped && next()) {
  }
}

void LineReader::refuse(std::string_view cause, std::optional<std::size_t> line) const {
  const std::size_t at = line.value_or(number_);
  throw InputError(fmt::format("{}{}: {}", path_.string(), at > 0 ? fmt::format(":{}", at) : "", cause));
}

void LineReader::refuse_encoding() const {
  refuse(
      fmt::format("this is not {} text. Set 'encoding' (such as windows-1252 or UTF-16); save a workbook "
                  "as CSV, and unpack a zip or tar archive",
                  encoding_));
}

bool LineReader::refill() {
  const std::size_t kept = end_ - begin_;
  if (kept > longest_line) {
    refuse(fmt::format("the line is longer than the limit of {} MiB", longest_line >> 20), number_ + 1);
  }
  if (kept > 0) std::memmove(buffer_.data(), buffer_.data() + begin_, kept);
  if (buffer_.size() < kept + block_bytes) buffer_.resize(2 * (kept + block_bytes));
  char* const out = buffer_.data() + kept;
  const std::size_t room = buffer_.size() - kept;
  const std::size_t added = decoder_ ? read_decoded(out, room) : read_bytes(out, room);
  begin_ = 0;
  end_ = kept + added;
  next_lf_ = find('\n', 0);
  next_cr_ = find('\r', 0);
  return added > 0;
}

std::size_t LineReader::read_bytes(char* out, std::size_t room) {
  const la_ssize_t bytes = file_ ? archive_read_data(file_.get(), out, room) : 0;
  if (bytes < 0) refuse(fault_of(file_.get()), 0);
  return bytes;
}

std::size_t LineReader::read_decoded(char* out, std::size_t room) {
  const std::size_t kept = undecoded_.size();
  undecoded_.resize(std::max(kept, block_bytes));
  std::size_t left = kept + read_bytes(undecoded_.data() + kept, undecoded_.size() - kept);
  char* in = undecoded_.data();
  std::size_t unused = room;
  iconv(decoder_.get(), &in, &left, &out, &unused);
  if (left > 0 && unused == room) refuse_encoding();
  undecoded_ = std::string(in, left);
  return room - unused;
}

std::size_t LineReader::find(char wanted, std::size_t from) const {
  return std::min(end_, std::string_view(buffer_.data(), end_).find(wanted, from));
}

}  // namespace metahill
