#include "metahill/support/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <boost/algorithm/string/replace.hpp>
#include <utf8proc.h>

#include "metahill/support/errors.hpp"

namespace metahill {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return letter > 0 && letter < 0x80; });
}

/// Text that is not UTF-8 comes back as it is.
std::string composed(std::string_view text, int more_options = 0) {
  utf8proc_uint8_t* result = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | more_options);
  const utf8proc_ssize_t size = utf8proc_map(bytes_of(text), std::ssize(text), &result, options);
  const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<const char*>(result), size);
}

}  // namespace

void require_unicode(const LineReader& lines, std::string_view text) {
  if (is_ascii(text)) return;
  if (text.find('\0') != std::string_view::npos ||
      utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, UTF8PROC_STABLE) < 0) {
    lines.refuse_encoding();
  }
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::size_t leading_digits(std::string_view text) {
  return std::ranges::find_if(text, [](char letter) { return letter < '0' || letter > '9'; }) - text.begin();
}

bool same_but_for_case(std::string_view one, std::string_view other) {
  const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter; };
  return std::ranges::equal(one, other, {}, lower, lower);
}

std::string normalised(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u200B", "\u202F", "\u3000"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return is_ascii(text) ? std::string(text) : boost::replace_all_copy(composed(text), "\u00A0", " ");
}

std::string folded(std::string_view text) {
  std::string result = normalised(composed(text, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE));
  if (result.size() > 1 && result.ends_with('.')) result.pop_back();
  return result;
}

std::string listed(std::span<const std::string> texts) {
  constexpr std::size_t most = 8;
  std::string result;
  for (const std::string& text : texts.first(std::min(texts.size(), most))) {
    result += (result.empty() ? "" : ", ") + excerpt(text);
  }
  return texts.size() > most ? result + " and " + std::to_string(texts.size() - most) + " more" : result;
}

}  // namespace metahill
