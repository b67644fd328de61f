#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <streambuf>
#include <string>
#include <string_view>
#include <vector>

namespace metahill {

/// A text file's lines as UTF-8, read a block at a time. A line ends at LF, CRLF or CR. The file may be
/// compressed with gzip, bzip2 or xz. Every fault is an InputError that names the file.
class LineReader {
 public:
  static constexpr std::size_t longest_line = std::size_t{16} << 20;

  /// `encoding` is as iconv names it. A file that is said to be UTF-8 already is not checked.
  explicit LineReader(std::filesystem::path file, std::string encoding = "UTF-8");

  /// The next line, without its end or a byte-order mark. It stays valid until the next call.
  std::optional<std::string_view> next();

  /// Goes back to the start, then passes over `skipped` lines.
  void restart(std::size_t skipped = 0);

  /// Of the line last returned, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

  /// Throws an InputError that names the file and the line last returned, or `line`, or no line for 0.
  [[noreturn]] void refuse(std::string_view cause, std::optional<std::size_t> line = std::nullopt) const;
  /// Refuses the file as not being text in its encoding.
  [[noreturn]] void refuse_encoding() const;

 private:
  bool refill();
  std::size_t read_bytes(char* out, std::size_t room);
  std::size_t read_decoded(char* out, std::size_t room);
  [[nodiscard]] std::size_t find(char wanted, std::size_t from) const;

  std::filesystem::path path_;
  std::string encoding_;
  std::unique_ptr<std::streambuf> bytes_;
  std::shared_ptr<void> decoder_;  // none for UTF-8
  std::string undecoded_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t next_lf_ = 0;
  std::size_t next_cr_ = 0;
  std::size_t number_ = 0;
};

}  // namespace metahill
