// Functions of the pages of an array: its matrices along the dimensions past the second.
#include <algorithm>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/linalg/pages.hpp"
#include "array/linalg/product.hpp"
#include "array/linalg/solve.hpp"
#include "builtins/arguments.hpp"
#include "builtins/linalg/arguments.hpp"
#include "core/host.hpp"

namespace gpulab {
namespace {

bool has_scalar_pages(const Array& a) { return a.shape()[0] == 1 && a.shape()[1] == 1; }

Array page_argument(const Call& call, const Value& value) {
  refuse_integers(call, value);
  return float_argument(call, value);
}

Array turned_as_asked(const Call& call, const Array& a, const Value& option) {
  if (is_option(option, "transpose")) return transposed(a);
  if (is_option(option, "ctranspose")) return adjoint(a);
  if (!is_option(option, "none")) reject_option(call, option, "'none', 'transpose' or 'ctranspose'");
  return a;
}

void pagetranspose(Call& call) {
  const Array a = to_array(call[0]);
  call.give(call.name == "pagetranspose" ? transposed(a) : adjoint(a));
}

void pagemtimes(Call& call) {
  if (call.size() == 3)
    fail("call:argumentCount", "pagemtimes: takes (X, Y) or (X, how, Y, how), got 3 arguments");
  const auto factor = [&](std::size_t which) {
    if (call.size() == 2) return page_argument(call, call[which]);
    return turned_as_asked(call, page_argument(call, call[2 * which]), call[2 * which + 1]);
  };
  const Array left = factor(0);
  const Array right = factor(1);
  expanded_pages(call.name, left.shape(), right.shape());
  if (has_scalar_pages(left) || has_scalar_pages(right)) return call.give(left * right);
  if (left.shape()[1] != right.shape()[0]) {
    fail("size:mismatch", "pagemtimes: the pages' inner sizes must agree, got {} and {}",
         to_string(left.shape()), to_string(right.shape()));
  }
  call.give(page_product(left, right));
}

Array checked_rcond(const Call& call, const Array& a) {
  if (a.shape()[0] != a.shape()[1]) {
    fail("size:notSquare", "{}: the second output needs square pages, got {}", call.name,
         to_string(a.shape()));
  }
  return page_rcond(a);
}

// With the condition as a second output there is no warning.
void pagedivide(Call& call) {
  const bool from_left = call.name == "pagemldivide";
  Array a = page_argument(call, call[from_left ? 0 : 1]);
  Array b = page_argument(call, call[from_left ? call.size() - 1 : 0]);
  if (call.size() == 3) a = turned_as_asked(call, a, call[from_left ? 1 : 2]);
  const Shape pages = expanded_pages(call.name, a.shape(), b.shape());
  if (const std::size_t shared = from_left ? 0 : 1;
      !has_scalar_pages(a) && a.shape()[shared] != b.shape()[shared]) {
    fail("size:mismatch", "{}: the numbers of {} must agree, got {} and {}", call.name,
         from_left ? "rows" : "columns", to_string(a.shape()), to_string(b.shape()));
  }
  if (!from_left) a = transposed(a);
  if (has_scalar_pages(a)) {
    call.give(b / a);
  } else {
    const Array x = page_solution(a, from_left ? b : transposed(b), pages, call.outputs == 1);
    call.give(from_left ? x : transposed(x));
  }
  if (call.outputs > 1) call.give(checked_rcond(call, a));
}

void pageinv(Call& call) {
  const Array a = page_argument(call, call[0]);
  if (a.shape()[0] != a.shape()[1])
    fail("size:notSquare", "pageinv: needs square pages, got {}", to_string(a.shape()));
  const bool warns = call.outputs == 1;
  call.give(a.shape().rank() == 2 && warns ? inverse(a) : page_inverse(a, warns));
  if (!warns) call.give(checked_rcond(call, a));
}

// For a function with no form that takes all the pages at once.
void page_by_page(Call& call, const Callable& function, std::vector<Value> arguments, const Shape& pages) {
  for (Value& argument : arguments) {
    if (!is_text(argument) && shape_of(argument).count() != 1) argument = to_array(argument);
  }
  std::vector<Array> results;
  for (std::int64_t index = 0; index < std::max<std::int64_t>(pages.count(), 1); ++index) {
    host().poll_interrupt();
    std::vector<Value> own = arguments;
    for (Value& argument : own) {
      const auto* a = std::get_if<Array>(&argument);
      if (a == nullptr || a->shape().rank() == 2) continue;
      // With no pages, one of the identity shows what size the results' pages have.
      argument =
          pages.count() > 0 ? page_of(*a, pages, index) : identity(a->type(), a->shape()[0], a->shape()[1]);
    }
    const std::vector<Value> parts = function(own, call.outputs);
    for (std::size_t output = 0; output < parts.size(); ++output) {
      const Array part = to_array(parts[output]);
      const Shape shape = with_pages_of(pages, part.shape()[0], part.shape()[1]);
      if (index == 0) results.push_back(filled_with(0, part.type(), shape));
      Array& result = results[output];
      if (part.shape().rank() > 2 || shape != result.shape()) {
        fail("size:mismatch", "pagefun: every page must give a matrix of one size, but page {} gave {}",
             index + 1, to_string(part.shape()));
      }
      if (result.count() == 0) continue;
      const ElementType type = container_type(call.name, result.type(), part.type());
      result = with_page(convert(result, type), index, convert(part, type));
    }
  }
  for (Array& result : results) call.give(std::move(result));
}

void pagefun(Call& call) {
  const auto* handle = std::get_if<Handle>(&call[0]);
  if (handle == nullptr)
    reject_option(call, call[0], "a function handle first, as in pagefun(@mtimes, A, B)");
  const std::span<const Value> arguments = call.arguments.subspan(1);
  Shape pages{1, 1};
  for (const Value& argument : arguments) pages = expanded_pages(call.name, pages, shape_of(argument));

  const std::string name = (*handle)->name();
  const auto is_named = [&](const Row& row) { return row.name == name && row.arity == arguments.size(); };
  const std::string paged = std::ranges::any_of(elementwise_rows(), is_named) ? name : "page" + name;
  if (name != "fun" && function_table().contains(paged)) {
    call.results = function_named(paged)(arguments, call.outputs);
  } else {
    page_by_page(call, **handle, {arguments.begin(), arguments.end()}, pages);
  }
}

const Family family{
    {"pagetranspose", 1, 1, pagetranspose},
    {"pagectranspose", 1, 1, pagetranspose},
    {"pagemtimes", 2, 4, pagemtimes},
    {"pagemldivide", 2, 3, pagedivide, Reach::method, 2},
    {"pagemrdivide", 2, 3, pagedivide, Reach::method, 2},
    {"pageinv", 1, 1, pageinv, Reach::method, 2},
    {"pagefun", 2, any_number, pagefun, Reach::method, 3, LeadingText::accepted},
};

}  // namespace
}  // namespace gpulab
