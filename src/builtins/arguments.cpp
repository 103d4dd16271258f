#include "builtins/arguments.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "core/limits.hpp"

namespace gpulab {

Extents whole_numbers(const Call& call, const Value& value, std::string_view what) {
  if (is_text(value) || !has_elements(value) || is_complex(type_of(value)) ||
      shape_of(value).count() > max_dimensions) {
    fail("call:badArgument", "{}: {} cannot be {}", call.name, what, describe(value));
  }
  Extents numbers;
  for (const double element : numbers_of(value)) {
    if (element != std::floor(element) || std::abs(element) > static_cast<double>(max_elements)) {
      fail("call:badArgument", "{}: {} must be a whole number of a usable size, got {}", call.name, what,
           element);
    }
    numbers.push_back(static_cast<std::int64_t>(element));
  }
  return numbers;
}

std::int64_t whole_number(const Call& call, const Value& value, std::string_view what) {
  const Extents numbers = whole_numbers(call, value, what);
  if (numbers.size() != 1)
    fail("call:badArgument", "{}: {} must be a scalar, got {}", call.name, what, describe(value));
  return numbers[0];
}

std::optional<double> real_scalar(const Value& value) {
  if (is_text(value) || !has_elements(value) || is_complex(type_of(value)) || !shape_of(value).is_scalar())
    return std::nullopt;
  return numbers_of(value).front();
}

std::size_t dimension_of(const Call& call, const Value& value) {
  const std::int64_t dimension = whole_number(call, value, "the dimension");
  if (dimension < 1 || dimension > max_dimensions) {
    fail("call:badDimension", "{}: the dimension must be from 1 to {}, got {}", call.name, max_dimensions,
         dimension);
  }
  return dimension - 1;
}

bool is_option(const Value& value, std::string_view option) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  return is_text(value) && std::ranges::equal(std::get<std::string>(value), option, {}, lower, lower);
}

bool is_placeholder(const Value& value) {
  return !is_text(value) && has_elements(value) && shape_of(value).count() == 0;
}

void reject_option(const Call& call, const Value& value, std::string_view accepted) {
  fail("call:badOption", "{}: cannot use {} here; it takes {}", call.name, describe(value), accepted);
}

}  // namespace gpulab
