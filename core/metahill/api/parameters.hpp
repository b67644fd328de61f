#pragma once

#include <concepts>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "metahill/support/errors.hpp"

namespace metahill {

using Reals = std::vector<double>;
using Texts = std::vector<std::string>;
using Rows = std::vector<Reals>;
using Value = std::variant<bool, double, std::string, Reals, Texts, Rows>;

/// As a person would type it in a study, with no quotes: 0.25, true, body, [1, 2].
[[nodiscard]] std::string to_text(const Value& value);

/// Where a default comes from: the publication, our own choice, or a fit to a published figure.
enum class Origin { ours, source, fitted };

struct Offer;
struct Parameters;

/// The one declaration of a parameter, from which come validation, `describe`, sweeps, the schema and docs:
///     Parameter::real("gain", 1, "k_r: from error to movement").within(0, 1e4).preset("grid", 200)
struct Parameter {
  enum class Type { flag, integer, real, choice, text, file, reals, texts, rows, map };
  struct Range {
    double low, high;
  };

  /// That another parameter has, or has not, one of these values.
  struct Condition {
    std::string parameter;
    std::vector<Value> values;
    bool has = true;
  };

  std::string name;
  Type type = Type::real;
  Value fallback;
  std::string meaning;
  Range range{-1e9, 1e9};  ///< of a number, or of each number in a list; both ends are allowed
  /// What `{tune: auto}` searches: in equal ratios if it is above 0.
  std::optional<Range> worth_tuning;
  Texts choices;
  std::map<std::string, Value> presets;  ///< the default for a World::kind that needs another
  Origin origin = Origin::ours;
  bool is_required = false;
  std::vector<Condition> conditions;  ///< it is read only where all of them hold
  /// Likewise, only on a world for which this holds; null for all.
  bool (*is_read_on)(const Offer&, const Parameters&) = nullptr;

  Parameter(std::string its_name, Type its_type, Value its_default, std::string its_meaning);
  // Not inline, because they would be most of what a small component compiles.
  Parameter(const Parameter& other);
  Parameter(Parameter&& other) noexcept;
  Parameter& operator=(const Parameter& other);
  Parameter& operator=(Parameter&& other) noexcept;
  ~Parameter();

  [[nodiscard]] bool is_read_with(const Parameters& others) const;

  // `cold` tells the compiler not to spend its time on the code that calls these.
  [[gnu::cold]] static Parameter flag(std::string name, bool fallback, std::string meaning);
  [[gnu::cold]] static Parameter integer(std::string name, int fallback, std::string meaning);
  [[gnu::cold]] static Parameter real(std::string name, double fallback, std::string meaning);
  /// The first choice is the default.
  [[gnu::cold]] static Parameter choice(std::string name, Texts choices, std::string meaning);
  [[gnu::cold]] static Parameter text(std::string name, std::string fallback, std::string meaning);
  /// A path, given relative to the study; empty by default. The file's content is part of a run's identity.
  [[gnu::cold]] static Parameter file(std::string name, std::string meaning);
  [[gnu::cold]] static Parameter reals(std::string name, Reals fallback, std::string meaning);
  [[gnu::cold]] static Parameter texts(std::string name, Texts fallback, std::string meaning);
  /// A list of lists of numbers, such as points.
  [[gnu::cold]] static Parameter rows(std::string name, Rows fallback, std::string meaning);
  /// Any keys and values, for another library. They are read with `text`, as JSON.
  [[gnu::cold]] static Parameter map(std::string name, std::string meaning);

  Parameter&& within(double low, double high) &&;
  Parameter&& tune(double low, double high) &&;
  Parameter&& preset(const std::string& world_kind, Value value) &&;
  /// Lets a number be written as 200, where Value wants 200.0.
  template <std::same_as<int> Int>
  Parameter&& preset(const std::string& world_kind, Int value) && {
    return std::move(*this).preset(world_kind, static_cast<double>(value));
  }
  Parameter&& from(Origin where) &&;
  Parameter&& required() &&;
  /// Says that it is read only while `other` has one of these values, so that no study tunes it in vain.
  Parameter&& only_with(std::string other, std::vector<Value> values) &&;
  /// Likewise, that it is not read while `other` has this value.
  Parameter&& unless(std::string other, Value value) &&;
  Parameter&& only_where(bool (*holds)(const Offer&, const Parameters&)) &&;
};

/// A value for each of a component's parameters. Asking for one that was not declared throws.
struct Parameters {
  std::map<std::string, Value, std::less<>> values;

  [[nodiscard]] const Value& at(std::string_view name) const;
  [[nodiscard]] bool flag(std::string_view name) const;
  [[nodiscard]] int integer(std::string_view name) const;
  [[nodiscard]] float real(std::string_view name) const;
  [[nodiscard]] const std::string& text(std::string_view name) const;
  [[nodiscard]] const Reals& reals(std::string_view name) const;
  [[nodiscard]] const Texts& texts(std::string_view name) const;
  [[nodiscard]] const Rows& rows(std::string_view name) const;
};

/// `given`, with the preset for that kind of world, or else the default, for each parameter that it lacks.
[[nodiscard]] Parameters with_defaults(Parameters given, const std::vector<Parameter>& declared,
                                       const std::string& world_kind = "");

/// A value that is in range, yet will not do. The study loader adds the file and line of `key`.
class ParameterError : public InputError {
 public:
  ParameterError(std::string parameter, const std::string& cause_and_mend)
      : InputError(cause_and_mend), key(std::move(parameter)) {}

  std::string key;
};

}  // namespace metahill
