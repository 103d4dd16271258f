#include "translate/generate/lookup_tables.hpp"

#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "runtime/written_kernel.hpp"
#include "translate/generate/columns.hpp"
#include "translate/generate/table_calls.hpp"

namespace gpulab::translate {
namespace {

constexpr ElementType int64 = ElementType::int64;

Number whole(std::size_t value) { return literal(static_cast<double>(value), int64); }

LookupTable written_out(Code& code, ElementType type, std::vector<Number> elements) {
  const std::string name =
      code.declare(device_type_name(type), fmt::format("[{}]", std::max<std::size_t>(elements.size(), 1)));
  for (std::size_t index = 0; index < elements.size(); ++index) {
    code.write("{}[{}] = {};", name, index, elements[index].code);
    elements[index].stays_complex = false;
  }
  return {type, name, {whole(elements.empty() ? 0 : 1), whole(elements.size())}, std::move(elements)};
}

}  // namespace

Term row_of(Code& code, std::span<const Term> elements) {
  if (elements.size() == 1) {
    Term only = elements.front();
    if (auto* number = std::get_if<Number>(&only)) number->stays_complex = false;
    return only;
  }
  std::vector<Number> numbers;
  ElementType type = elements.empty() ? ElementType::float64 : ElementType::logical;
  for (const Term& element : elements) {
    refuse_column(code, element, "a part between brackets");
    if (!std::holds_alternative<Number>(element))
      code.refuse(fmt::format("{} between brackets", describe(element)));
    const ElementType next = numbers.emplace_back(std::get<Number>(element)).type;
    if ((is_integer(type) && is_complex(next)) || (is_complex(type) && is_integer(next)))
      code.refuse("integers and complex values between the same brackets");
    type = container_type("horzcat", type, next);
  }
  for (Number& number : numbers) number = converted(code, number, type);
  return written_out(code, type, std::move(numbers));
}

LookupTable as_table(Code& code, const Term& term, std::string_view use) {
  refuse_column(code, term, use);
  if (const auto* table = std::get_if<LookupTable>(&term)) return *table;
  if (const auto* number = std::get_if<Number>(&term)) return written_out(code, number->type, {*number});
  code.refuse(fmt::format("{} as {}", describe(term), use));
}

std::vector<Number> extents_of(Code& code, const Term& term) {
  refuse_column(code, term, "an array to measure");
  if (const auto* text = std::get_if<std::string>(&term))
    return {whole(text->empty() ? 0 : 1), whole(text->size())};
  if (const auto* table = std::get_if<LookupTable>(&term)) return table->extents;
  if (std::holds_alternative<Unset>(term)) code.refuse("the size of a loop's variable");
  return {whole(1), whole(1)};
}

Number extent_seen(Code& code, std::span<const Number> extents, std::size_t position, std::size_t count) {
  if (position >= extents.size()) return whole(1);
  Number product = extents[position];
  for (std::size_t later = position + 1; position + 1 == count && later < extents.size(); ++later) {
    const Number& extent = extents[later];
    product = product.constant && extent.constant
                  ? literal(product.constant->real() * extent.constant->real(), int64)
                  : code.compute(int64, fmt::format("{} * {}", product.code, extent.code));
  }
  return product;
}

Number element_of(Code& code, const LookupTable& table, std::span<const Term> subscripts) {
  if (subscripts.empty()) code.refuse("an array with no subscripts");
  std::vector<Number> numbers;
  for (const Term& subscript : subscripts) {
    refuse_column(code, subscript, "a subscript");
    const auto* number = std::get_if<Number>(&subscript);
    if (number == nullptr) code.refuse(fmt::format("{} as a subscript", describe(subscript)));
    if (number->type == ElementType::logical) code.refuse("a logical subscript");
    if (is_complex(number->type)) code.raise("index:badSubscript", "subscripts must be real");
    numbers.push_back(*number);
  }
  const double known = subscripts.size() == 1 ? known_value(subscripts[0]).value_or(0) : 0;
  if (known >= 1 && known <= static_cast<double>(table.elements.size()) && known == std::floor(known))
    return table.elements[static_cast<std::size_t>(known) - 1];

  std::string offset;
  for (std::size_t position = numbers.size(); position-- > 0;) {
    const Number extent = extent_seen(code, table.extents, position, numbers.size());
    const Number along =
        code.compute(int64, fmt::format("position_of({}, {})", numbers[position].code, extent.code));
    code.fail_if(along.code + " < 0", "index:outOfRange",
                 "a subscript is out of range, or is not a positive whole number");
    offset = offset.empty()
                 ? along.code
                 : code.compute(int64, fmt::format("{} * {} + {}", offset, extent.code, along.code)).code;
  }
  code.use(nullptr, Cost::transcendental);
  return code.compute(table.type, fmt::format("{}[{}]", table.code, offset));
}

}  // namespace gpulab::translate
