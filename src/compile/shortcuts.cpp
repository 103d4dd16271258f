// The work of a loop's counters, sizes and subscripts, where every host gives the same bits.
#include <algorithm>
#include <cmath>

#include "compile/indexing.hpp"
#include "compile/pure_functions.hpp"
#include "core/dialect.hpp"

namespace gpulab::compile {
namespace {

using Arguments = std::span<const Item>;

bool is_whole(double number) { return number == std::floor(number) && std::abs(number) < 0x1p52; }

bool give(Items& results, double result) { return results.emplace_back(number(result)), true; }
bool give(Items& results, bool result) { return results.emplace_back(truth(result)), true; }
bool give(Items& results, std::optional<double> result) { return result && give(results, *result); }

template <auto formula>
bool of_one(Arguments arguments, int outputs, Items& results) {
  const auto a = arguments.size() == 1 && outputs <= 1 ? arguments[0].number() : std::nullopt;
  return a && !std::isnan(*a) && give(results, formula(*a));
}

template <auto formula>
bool of_two(Arguments arguments, int outputs, Items& results) {
  if (arguments.size() != 2 || outputs > 1) return false;
  const auto a = arguments[0].number();
  const auto b = arguments[1].number();
  return a && b && give(results, formula(*a, *b));
}

template <auto formula>
bool of_shape(Arguments arguments, int outputs, Items& results) {
  const auto shape = arguments.size() == 1 && outputs <= 1 ? known_shape(arguments[0]) : std::nullopt;
  return shape && give(results, formula(*shape));
}

std::optional<double> remainder_of(double a, double b) {
  if (!is_whole(a) || !is_whole(b) || std::signbit(a) || b <= 0) return std::nullopt;
  return std::fmod(a, b);
}

std::optional<double> root_of(double a) { return a > 0 ? std::optional(std::sqrt(a)) : std::nullopt; }

// Octave calls the same library for these, and MATLAB has its own.
template <double (*function)(double)>
std::optional<double> from_library(double a) {
  return in_octave() ? std::optional(function(a)) : std::nullopt;
}

std::optional<double> power_of(double a, double b) {
  const bool is_real = a >= 0 || (is_whole(b) && std::abs(b) < 1 << 30);
  return in_octave() && is_real ? std::optional(std::pow(a, b)) : std::nullopt;
}

// Also i + 1 and i - 1, where i is a range.
template <auto formula>
bool shifted(Arguments arguments, int outputs, Items& results) {
  if (of_two<formula>(arguments, outputs, results)) return true;
  const auto* range = arguments.size() == 2 && outputs <= 1 ? arguments[0].as<Range>() : nullptr;
  const double shift = range != nullptr ? arguments[1].number().value_or(0.5) : 0.5;
  if (range == nullptr || !is_whole(shift)) return false;
  const double first = formula(range->first, shift);
  if (!is_whole(first) || !is_whole(first + range->step * static_cast<double>(range->count))) return false;
  return results.emplace_back(Range{first, range->step, range->count}), true;
}

bool size(Arguments arguments, int outputs, Items& results) {
  const auto shape = arguments.empty() || arguments.size() > 2 ? std::nullopt : known_shape(arguments[0]);
  if (!shape) return false;
  if (arguments.size() == 2) {
    const double dimension = arguments[1].number().value_or(0);
    return outputs <= 1 && is_whole(dimension) && dimension >= 1 &&
           give(results, static_cast<double>((*shape)[static_cast<std::size_t>(dimension) - 1]));
  }
  if (outputs <= 1)
    return results.emplace_back(row_of({shape->extents().begin(), shape->extents().end()})), true;
  for (int output = 0; output < outputs; ++output) {
    std::int64_t extent = (*shape)[output];
    for (std::size_t later = outputs; output + 1 == outputs && later < shape->rank(); ++later)
      extent *= (*shape)[later];
    give(results, static_cast<double>(extent));
  }
  return true;
}

bool colon(Arguments arguments, int /*outputs*/, Items& results) {
  if (arguments.size() != 2 && arguments.size() != 3) return false;
  const double first = arguments[0].number().value_or(0.5);
  const double step = arguments.size() == 2 ? 1 : arguments[1].number().value_or(0.5);
  const double last = arguments.back().number().value_or(0.5);
  if (!is_whole(first) || !is_whole(step) || !is_whole(last) || step == 0 ||
      (first == 0 && std::signbit(first)))
    return false;
  if (step > 0 ? last < first : last > first) return results.emplace_back(row_of({})), true;
  const std::int64_t count = static_cast<std::int64_t>(last - first) / static_cast<std::int64_t>(step) + 1;
  if (count == 1) return give(results, first);
  return results.emplace_back(Range{first, step, count}), true;
}

// Sizes, shifts, and lists such as [n 1:n-1].
bool horzcat(Arguments arguments, int outputs, Items& results) {
  constexpr std::int64_t longest = 1 << 20;
  const auto is_row = [](const Item& item) {
    return item.number() || (item.as<Range>() != nullptr && item.as<Range>()->count <= longest);
  };
  if (outputs > 1 || !std::ranges::all_of(arguments, is_row)) return false;
  if (arguments.empty()) return results.push_back(empty_matrix()), true;
  std::vector<double> row;
  for (const Item& argument : arguments) {
    const auto* range = argument.as<Range>();
    if (range == nullptr) row.push_back(argument.number().value_or(0));
    for (std::int64_t position = 0; range != nullptr && position < range->count; ++position)
      row.push_back(range->first + static_cast<double>(position) * range->step);
  }
  return row.size() == 1 ? give(results, row.front()) : (results.emplace_back(row_of(std::move(row))), true);
}

bool index(Arguments arguments, int /*outputs*/, Items& results) {
  const auto* array = arguments[0].as<HostArray>();
  if (array == nullptr || is_complex(array->type)) return false;
  const auto position = linear_index(array->shape, arguments.subspan(1));
  if (!position) return false;
  const void* element = static_cast<const std::byte*>(array->elements) + *position * size_of(array->type);
  return results.emplace_back(Scalar(array->type, element)), true;
}

bool isfield(Arguments arguments, int outputs, Items& results) {
  if (arguments.size() != 2 || outputs > 1 || arguments[0].kind != Item::Kind::structure) return false;
  const auto* name = arguments[1].as<std::string>();
  return name != nullptr && give(results, payload_of<Structure>(arguments[0]).find(*name) != nullptr);
}

bool deal(Arguments arguments, int outputs, Items& results) {
  if (outputs == 0 || (arguments.size() != 1 && std::ssize(arguments) != outputs)) return false;
  for (int output = 0; output < outputs; ++output)
    results.push_back(arguments[arguments.size() == 1 ? 0 : output]);
  return true;
}

bool strcmp(Arguments arguments, int outputs, Items& results) {
  const auto is_word = [](const Item& item) {
    return item.as<std::string>() && !item.as<std::string>()->empty();
  };
  return arguments.size() == 2 && outputs <= 1 && std::ranges::all_of(arguments, is_word) &&
         give(results, *arguments[0].as<std::string>() == *arguments[1].as<std::string>());
}

constexpr Shortcut product = of_two<std::multiplies<>{}>;
constexpr Shortcut quotient = of_two<std::divides<>{}>;

constexpr std::pair<std::string_view, Shortcut> shortcuts[] = {
    {"plus", shifted<std::plus<>{}>},
    {"minus", shifted<std::minus<>{}>},
    {"times", product},
    {"mtimes", product},
    {"rdivide", quotient},
    {"mrdivide", quotient},
    {"eq", of_two<std::equal_to<>{}>},
    {"ne", of_two<std::not_equal_to<>{}>},
    {"lt", of_two<std::less<>{}>},
    {"le", of_two<std::less_equal<>{}>},
    {"gt", of_two<std::greater<>{}>},
    {"ge", of_two<std::greater_equal<>{}>},
    {"power", of_two<power_of>},
    {"mpower", of_two<power_of>},
    {"exp", of_one<from_library<std::exp>>},
    {"sin", of_one<from_library<std::sin>>},
    {"cos", of_one<from_library<std::cos>>},
    {"mod", of_two<remainder_of>},
    {"rem", of_two<remainder_of>},
    {"uminus", of_one<[](double a) { return -a; }>},
    {"abs", of_one<[](double a) { return std::abs(a); }>},
    {"floor", of_one<[](double a) { return std::floor(a); }>},
    {"ceil", of_one<[](double a) { return std::ceil(a); }>},
    {"sqrt", of_one<root_of>},
    {"numel", of_shape<[](const Shape& shape) { return static_cast<double>(shape.count()); }>},
    {"ndims", of_shape<[](const Shape& shape) { return static_cast<double>(shape.rank()); }>},
    {"length", of_shape<[](const Shape& shape) {
       return shape.count() == 0 ? 0.0 : static_cast<double>(std::ranges::max(shape.extents()));
     }>},
    {"isempty", of_shape<[](const Shape& shape) { return shape.count() == 0; }>},
    {"isscalar", of_shape<[](const Shape& shape) { return shape.is_scalar(); }>},
    {"size", size},
    {"colon", colon},
    {"horzcat", horzcat},
    {"index", index},
    {"isfield", isfield},
    {"deal", deal},
    {"strcmp", strcmp}};

}  // namespace

Shortcut shortcut_named(std::string_view name) {
  const auto* found = std::ranges::find(shortcuts, name, &std::pair<std::string_view, Shortcut>::first);
  return found == std::end(shortcuts) ? nullptr : found->second;
}

}  // namespace gpulab::compile
