#include "metahill/support/line_reader.hpp"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <fstream>

#include <boost/iostreams/device/file.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filter/lzma.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <fmt/format.h>
#include <iconv.h>

#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

constexpr std::size_t block_bytes = std::size_t{128} << 10;

/// The file's bytes, unpacked if it opens with the signature of gzip, bzip2 or xz. Null if it cannot be
/// opened.
std::unique_ptr<std::streambuf> open_bytes(const std::filesystem::path& path) {
  namespace io = boost::iostreams;
  auto file = std::make_unique<std::filebuf>();
  if (file->open(path, std::ios::in | std::ios::binary) == nullptr) return nullptr;
  std::string start(8, ' ');
  file->sgetn(start.data(), std::ssize(start));
  file->pubseekpos(0);
  auto unpacked = std::make_unique<io::filtering_istreambuf>();
  if (start.starts_with("\x1F\x8B"))
    unpacked->push(io::gzip_decompressor(io::gzip::default_window_bits, block_bytes), block_bytes);
  if (start.starts_with("BZh")) unpacked->push(io::bzip2_decompressor());
  if (start.starts_with("\3757zXZ")) unpacked->push(io::lzma_decompressor());
  if (unpacked->empty()) return file;
  unpacked->push(io::file_source(path, std::ios::binary));
  return unpacked;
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
  bytes_ = open_bytes(path_);
  if (!bytes_) refuse("cannot be read: " + std::generic_category().message(errno), 0);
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
      fmt::format("this is not {} text, or holds a NUL character. Set 'encoding' (such as windows-1252 or "
                  "UTF-16); save a workbook as CSV, and unpack a zip or tar archive",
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

std::size_t LineReader::read_bytes(char* out, std::size_t room) try {
  return bytes_->sgetn(out, static_cast<std::streamsize>(room));
} catch (const std::ios::failure&) {
  refuse("cannot be read: it is damaged or cut short", 0);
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
