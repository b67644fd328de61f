#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace metahill::table {

/// A text file's lines as UTF-8, read a block at a time. A line ends at LF, CRLF or CR.
class Lines {
 public:
  Lines(std::filesystem::path file, std::string encoding);

  /// The next line, without its end or a byte-order mark. It stays valid until the next call.
  std::optional<std::string_view> next();

  /// Goes back to the start, then passes over `skipped` lines.
  void restart(std::size_t skipped = 0);

  /// Of the line last returned, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

  /// Throws an InputError that names the file and the line last returned, or `line`, or no line for 0.
  [[noreturn]] void refuse(std::string_view cause, std::optional<std::size_t> line = std::nullopt) const;

  /// Refuses text that was not decoded into proper UTF-8.
  void require_unicode(std::string_view text) const;

 private:
  bool refill();
  std::size_t read_decoded(char* out, std::size_t room);
  std::size_t find(char wanted, std::size_t from) const;
  [[noreturn]] void refuse_encoding() const;

  std::filesystem::path path_;
  std::string encoding_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::shared_ptr<void> decoder_;  // none for UTF-8
  std::string undecoded_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t next_lf_ = 0;
  std::size_t next_cr_ = 0;
  std::size_t number_ = 0;
};

}  // namespace metahill::table
