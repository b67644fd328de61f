#include "envs/checkers/text_file.hpp"

#include <algorithm>
#include <array>

#include "metahill/support/errors.hpp"
#include "metahill/support/files.hpp"

namespace metahill::checkers {
namespace {

std::string plain_text(std::string_view text) {
  using Sign = std::pair<std::string_view, std::string_view>;
  constexpr std::array<Sign, 14> signs{{{"\r\n", "\n"},
                                        {"\r", "\n"},
                                        {"\uFEFF", ""},
                                        {"\u200B", ""},
                                        {"\u00A0", " "},
                                        {"\u2011", "-"},
                                        {"\u2013", "-"},
                                        {"\u2014", "-"},
                                        {"\u2212", "-"},
                                        {"\u00D7", "x"},
                                        {"\u00BD", "1/2"},
                                        {"\u2026", "..."},
                                        {"\u201C", "\""},
                                        {"\u201D", "\""}}};
  std::string plain;
  plain.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    const auto starts_rest = [&](const Sign& sign) { return rest.starts_with(sign.first); };
    const bool ordinary = rest[0] != '\r' && static_cast<unsigned char>(rest[0]) < 0x80;
    const auto* sign = ordinary ? signs.end() : std::ranges::find_if(signs, starts_rest);
    const auto [written, meant] = sign == signs.end() ? Sign{rest.substr(0, 1), rest.substr(0, 1)} : *sign;
    plain += meant;
    rest.remove_prefix(written.size());
  }
  return plain;
}

}  // namespace

std::string read_text(const std::filesystem::path& path, std::size_t most_mib) {
  const std::string text = read_file(path, most_mib);
  if (text.find('\0') != std::string::npos)
    throw InputError(path.string() + ": holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
  return plain_text(text);
}

}  // namespace metahill::checkers
