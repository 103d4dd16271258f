// One call whose arguments have pages, as a rule of page_rules.cpp sees it.
#pragma once

#include <algorithm>

#include "builtins/arguments.hpp"
#include "compile/pages.hpp"

namespace gpulab::compile {

struct Batch {
  Batch(const PureFunction& called, std::span<const Item> given, int taken, Items& given_results)
      : function(called), arguments(given), outputs(taken), results(given_results) {
    for (const Item& argument : arguments) {
      if (is_paged(argument)) count = pages_in(argument).shape()[2];
    }
  }

  std::vector<Value> values() const {
    std::vector<Value> made;
    for (const Item& argument : arguments) {
      const auto shape = known_shape(argument);
      if ((!is_paged(argument) && !is_plain_argument(argument)) || is_sparse(argument.value) ||
          (shape && shape->rank() > 2))
        refuse_pages();
      made.push_back(argument.value);
    }
    return made;
  }

  void give(std::string_view name, const std::vector<Value>& operands) const {
    for (Value& result : function_named(name)(operands, outputs)) {
      const auto* array = std::get_if<Array>(&result);
      if (array == nullptr || array->shape().rank() != 3 || array->shape()[2] != count) refuse_pages();
      results.push_back(paged(*array));
    }
  }
  void give_as_it_is() const { give(function.name, values()); }

  // With the size that the function gives for one page.
  void give_reshaped(const Array& elements) const {
    const Shape shape = page_shape(call_pure(function, all(first_pages(arguments))));
    if (shape.count() * count != elements.count()) refuse_pages();
    results.push_back(paged(elements.reshaped(shape.with(2, count))));
  }

  // Of the first argument: the size of a page, and each page as a column.
  Shape shape() const { return page_shape(arguments[0]); }
  Array columns() const { return pages_in(arguments[0]).reshaped({shape().count(), 1, count}); }

  bool pages_only_first() const { return std::ranges::none_of(arguments.subspan(1), is_paged); }

  const PureFunction& function;
  std::span<const Item> arguments;
  int outputs;
  Items& results;
  std::int64_t count = 0;  // of pages
};

}  // namespace gpulab::compile
