#include "translate/generate/terms.hpp"

#include <bit>
#include <cmath>
#include <cstring>

#include "core/error.hpp"
#include "runtime/written_kernel.hpp"

namespace gpulab::translate {
namespace {

std::string exactly(double value) {
  return std::isfinite(value)
             ? fmt::format("{:a}", value)
             : fmt::format("from_bits<double>({:#x}ULL)", std::bit_cast<std::uint64_t>(value));
}

}  // namespace

Number literal(const Scalar& value) {
  const ElementType type = value.type();
  std::uint64_t bits = 0;
  if (!is_float(type)) std::memcpy(&bits, value.data(), size_of(type));
  std::string parts = is_float(type) ? exactly(value.real()) : fmt::format("{}ULL", bits);
  if (is_complex(type)) parts += ", " + exactly(value.imaginary());
  return {type, fmt::format("{}({})", device_type_name(type), parts), value};
}

std::optional<double> known_value(const Term& term) {
  const auto* number = std::get_if<Number>(&term);
  if (number == nullptr || !number->constant || is_complex(number->type)) return std::nullopt;
  return number->constant->real();
}

std::string_view describe(const Term& term) {
  constexpr std::string_view kinds[] = {"a number",          "text",          "an array", "a struct",
                                        "a function handle", "an empty array"};
  return kinds[term.index()];
}

}  // namespace gpulab::translate
