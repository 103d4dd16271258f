// accumarray.
#include <algorithm>
#include <cmath>

#include "array/convert.hpp"
#include "array/creation.hpp"
#include "array/ordering/bins.hpp"
#include "array/ordering/distinct.hpp"
#include "array/ordering/lines.hpp"
#include "array/ordering/primitives.hpp"
#include "array/rearrange.hpp"
#include "array/slices.hpp"
#include "array/sparse/matrix.hpp"
#include "builtins/arguments.hpp"
#include "builtins/ordering/options.hpp"
#include "builtins/realness.hpp"
#include "core/dialect.hpp"
#include "core/host.hpp"
#include "core/limits.hpp"
#include "runtime/assignment.hpp"

namespace gpulab {
namespace {

using enum ElementType;

bool is_given(const Call& call, std::size_t argument) {
  return argument < call.size() && !is_placeholder(call[argument]);
}

// A column for each dimension, which the caller may have put in cells of their own.
Array read_subscripts(const Call& call) {
  const auto* cells = std::get_if<Cells>(&call[0]);
  if (cells == nullptr) return real_argument(call, call[0], "the subscripts");
  std::vector<Array> columns;
  for (const Array& cell : cells->arrays) {
    if (cell.count() != cells->arrays[0].count()) {
      fail("size:mismatch", "accumarray: every cell must hold as many subscripts, got {} and {}",
           cells->arrays[0].count(), cell.count());
    }
    columns.emplace_back(as_column(convert(real_argument(call, cell, "the subscripts"), float64)));
  }
  return concatenate(1, columns);
}

// One extent for each column of subscripts. It waits for the device.
Extents reach_of(const Array& subscripts) {
  if (subscripts.count() == 0) return Extents(subscripts.shape()[1], 0);
  Extents extents;
  for (const double largest : read_numbers(max(subscripts, 0))) {
    if (!(largest >= 1 && largest <= static_cast<double>(max_elements)) || largest != std::floor(largest)) {
      fail("index:badSubscript", "accumarray: subscripts must be positive whole numbers, got {}", largest);
    }
    extents.push_back(static_cast<std::int64_t>(largest));
  }
  return extents;
}

Shape result_shape(const Call& call, const Array& subscripts) {
  if (!is_given(call, 2)) return subscripts.shape()[1] == 0 ? Shape{0, 1} : Shape(reach_of(subscripts));
  const Extents extents = whole_numbers(call, call[2], "the size");
  const std::int64_t columns = subscripts.shape()[1];
  if (extents.size() < 2 || (columns > 1 && columns != std::ssize(extents)) ||
      std::ranges::min(extents) < 0) {
    fail("size:mismatch", "accumarray: the size must be {} numbers, none negative; got {}",
         std::max<std::int64_t>(columns, 2), describe(call[2]));
  }
  return Shape(extents);
}

// A bad subscript counts as the first, and its error belongs to the result.
Array linear_positions(const Array& subscripts, const Shape& shape) {
  static constexpr ScalarOp checked{
      "accumarray",
      "a >= 1 && double(a) <= double(b) ? R(a) - 1 : R(0)",
      Cost::cheap,
      nullptr,
      {"!(a >= 1 && double(a) <= double(b) && A(R(a)) == a)", "index:outOfRange",
       "a subscript is larger than the size allows, or is not a positive whole number"}};
  static constexpr ScalarOp step{"accumarray", "a + b * c"};
  if (subscripts.count() == 0) return sequence({0, 1});
  if (shape.count() == 0)
    fail("index:outOfRange", "accumarray: no subscript fits the size {}", to_string(shape));
  const std::int64_t columns = subscripts.shape()[1];
  Array positions = int64_constant(0);
  for (std::int64_t column = 0; column < columns; ++column) {
    const Array given = slice(subscripts, 1, column, 1);
    const Array extent = int64_constant(columns == 1 ? shape.count() : shape[column]);
    const Array along = apply(checked, int64, given.shape(), {&given, &extent});
    const Array stride = int64_constant(shape.stride(column));
    positions = apply(step, int64, given.shape(), {&positions, &along, &stride});
  }
  return positions;
}

// The functions that have kernels of their own. An empty bin gets no particular value.
std::optional<Array> combine_by_kernel(std::string_view name, const Bins& bins, const Array& values,
                                       const Array& counts) {
  const Array terms = convert(values, float_of(values.type()));
  const auto sums = [&](const Array& addends) {
    const Scalar* value = addends.constant();
    const bool is_one = value != nullptr && value->real() == 1 && value->imaginary() == 0;
    return is_one ? convert(counts, addends.type()) : bins.sums(addends);
  };
  if (name == "sum") return sums(terms);
  if (name == "mean") return sums(terms) / counts;
  if (name == "numel" || name == "length") return counts;
  if (name == "nnz") return sums(convert(differs(values, 0), float64));
  if (name == "any") return bins.extremes(differs(values, 0) & equals(values, values), true);
  if (name == "all") return bins.extremes(differs(values, 0), false);
  if ((name == "max" || name == "min") && !is_complex(values.type()))
    return bins.extremes(values, name == "max");
  return std::nullopt;
}

// Calls the function once for each bin that has elements, with those on the device in their order.
Array combine_by_calls(const Callable& function, const Array& positions, const Array& values,
                       const Array& counts) {
  const Array grouped = take(values, sort_with_order(positions).order);
  const Array occupied = positions_of(counts > 0);
  const std::vector<double> sizes = numbers_of(take(counts, occupied));
  const std::vector<double> bins = numbers_of(occupied);
  Array result = filled(Scalar(), counts.shape());
  std::int64_t first = 0;
  for (std::size_t group = 0; group < bins.size(); ++group) {
    host().poll_interrupt();
    const Value members = slice(grouped, 0, first, static_cast<std::int64_t>(sizes[group]));
    const Array value = data_argument(function({&members, 1}, 1).front());
    if (value.count() != 1 || (group > 0 && real_of(value.type()) != real_of(result.type()))) {
      fail("call:badArgument", "accumarray: the function must give scalars of one class, got {}",
           describe(value));
    }
    if (group == 0 || is_complex(value.type())) result = convert(result, value.type());
    result = assign(result, Layout(static_cast<std::int64_t>(bins[group])), convert(value, result.type()));
    first += static_cast<std::int64_t>(sizes[group]);
  }
  return result;
}

struct Combined {
  Array values, counts;
};

// A null `function` sums.
Combined combine(const Callable* function, const Array& positions, const Array& values, const Shape& shape) {
  const Bins bins(positions, shape);
  const Array counts = bins.counts();
  const auto result = combine_by_kernel(function != nullptr ? function->name() : "sum", bins, values, counts);
  return {result ? *result : combine_by_calls(*function, positions, values, counts), counts};
}

// Assembling sums the entries of one position.
Value sparse_result(const Callable* function, Array positions, Array values, const Shape& shape) {
  if (function != nullptr) {
    const Distinct occupied = distinct_rows(positions, {});
    values = combine(function, occupied.groups, values, occupied.picks.shape()).values;
    positions = take(positions, occupied.picks);
  }
  values = convert_class("accumarray", values, float64);
  if (positions.count() == 0) return sparse::all_zero(shape, values.type());
  return sparse::assemble(
      shape, {sparse::remainder(positions, shape[0]), sparse::quotient(positions, shape[0]), values});
}

// These two give the value of the empty bins, in the type of the whole result. `type` is that of the others.
Array filler_in_matlab(ElementType type, const Value& fill) {
  const Array filler = data_argument(fill);
  const bool is_zero =
      filler.constant() != nullptr && filler.constant()->real() == 0 && !is_complex(filler.type());
  return convert(filler, is_zero ? type : container_type("accumarray", type, filler.type()));
}

Array filler_in_octave(std::string_view function, const Array& values, ElementType type, const Value& fill) {
  Array filler = data_argument(fill);
  const bool is_zero = real_scalar(fill) == 0;
  const bool is_max = function == "max";
  if (!is_max && function != "min") {
    // With a function other than these three, the fill decides the class unless it is zero.
    if (function != "sum" && (!is_zero || values.count() == 0)) {
      const ElementType own = is_zero ? float64 : filler.type();
      return convert(filler, is_complex(type) ? container_type("accumarray", own, complex_of(float64)) : own);
    }
    return convert_class("accumarray", is_complex(type) ? convert(filler, type) : filler, real_of(type));
  }
  // Floats take no fill but zero, and that only if no value loses to it.
  if (is_float(type)) {
    if (!is_zero) return missing(type);
    const Array keeps_zero = all(is_max ? values >= 0 : values <= 0, 0);
    return where(keeps_zero, filled(Scalar::of(type, 0)), missing(type));
  }
  // A fill of NaN leaves the value that loses to all.
  const double loser = type == logical ? !is_max : is_max ? -INFINITY : INFINITY;
  filler = where(op::isnan(filler), filled(Scalar::of(float_of(filler.type()), loser)),
                 convert(filler, float_of(filler.type())));
  return convert(filler, type == logical ? float64 : type);
}

void accumarray(Call& call) {
  const Array subscripts = read_subscripts(call);
  const std::int64_t count = subscripts.count() == 0 ? 0 : subscripts.shape()[0];
  Array values = as_column(data_argument(call[1]));
  if (subscripts.shape().rank() > 2 || (values.count() != 1 && values.count() != count)) {
    fail("size:mismatch",
         "accumarray: needs a row of subscripts for each value, got {} subscripts and {} values",
         to_string(subscripts.shape()), values.count());
  }
  values = expand(values, {count, 1});
  const Handle* handle = call.size() > 3 ? std::get_if<Handle>(&call[3]) : nullptr;
  if (handle == nullptr && is_given(call, 3)) reject_option(call, call[3], "a function handle, or []");
  const Callable* function = handle != nullptr ? handle->get() : nullptr;
  // With no subscripts the function is never called, and only its text shows what it gives.
  if (count == 0 && function != nullptr && function->definition().text.ends_with('}'))
    decline("a function that gives cells");
  const Value fill = is_given(call, 4) ? call[4] : number(0);
  if (!shape_of(fill).is_scalar()) reject_option(call, fill, "one value for the empty bins");

  const Shape shape = result_shape(call, subscripts);
  const Array positions = linear_positions(subscripts, shape);
  if (is_given(call, 5) && numbers_of(call[5]).front() != 0) {
    if (shape.rank() > 2 || real_scalar(fill) != 0) {
      fail("call:badArgument", "accumarray: a sparse result must be a matrix, and its fill value zero");
    }
    return call.give(sparse_result(function, positions, values, shape));
  }
  const auto [result, counts] = combine(function, positions, values, shape);
  const std::string name = function != nullptr ? function->name() : "sum";
  if (name == "sum" && !is_given(call, 4)) return call.give(result);
  const Array filler = in_octave() ? filler_in_octave(name, values, result.type(), fill)
                                   : filler_in_matlab(result.type(), fill);
  call.give(where(counts > 0, convert(result, filler.type()), filler));
}

const Family accumarray_family{narrowing({"accumarray", 2, 6, accumarray})};

}  // namespace
}  // namespace gpulab
