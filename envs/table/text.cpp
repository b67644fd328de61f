#include "envs/table/text.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "metahill/support/errors.hpp"

namespace metahill::table {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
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
  if (text.find('\0') != std::string_view::npos ||
      utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, UTF8PROC_STABLE) < 0) {
    lines.refuse_encoding();
  }
}

std::string normalised(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : {" ", "\t", "\n", "\u00A0", "\u200B", "\u202F", "\u3000"}) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return composed(text);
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

}  // namespace metahill::table
