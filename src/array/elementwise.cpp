#include "array/elementwise.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "array/convert.hpp"
#include "array/declined.hpp"
#include "array/elementwise_rows.hpp"
#include "array/libraries.hpp"
#include "array/realness.hpp"
#include "array/reduce.hpp"
#include "core/dialect.hpp"
#include "runtime/node.hpp"
#include "runtime/tape.hpp"
#include "trace/origin.hpp"

namespace gpulab {
namespace {

Check check_of(const Row& row) {
  return row.domain.condition.empty() ? needs_complex(row.real_needs_complex_if) : row.domain;
}

// Rows that can make an ordinary number of NaN.
constexpr std::string_view losing_nan[] = {"larger",   "smaller",  "imag",   "angle",  "arg",
                                           "exponent", "nextpow2", "bitget", "bitset", "swapbytes"};

// Rows with no complex formula, for which the host has one.
constexpr std::string_view complex_on_host_alone[] = {"erf", "erfc", "erfcx"};

// A host would use the real formula for an array that acts as real. Where the complex one strays from it, as
// in 0 * Inf, such an array would stop acting so.
std::string staying_real(const Row& row) {
  if (row.name == "times") return "product<true>(a, b)";
  if (row.name == "imag") return "a.im + 0";
  if (row.complex.text.starts_with("atan2"))
    return fmt::format("a.re != a.re && a.im == 0 ? [](R a) {{ return R({}); }}(a.re) : {}", row.real.text,
                       row.complex.text);
  const bool may_stray = row.rule == TypeRule::same && !row.complex.text.empty() && row.name != "exp" &&
                         (row.cost != Cost::cheap || row.name == "sign");
  if (!may_stray) return std::string(row.complex.text);
  const std::string_view outside = row.real_needs_complex_if.empty() ? "false" : row.real_needs_complex_if;
  return fmt::format(
      "staying_real(R({}), a, {}, [](decltype(R::re) a, decltype(R::re) b) {{ return !({}); }}, "
      "[](decltype(R::re) a, decltype(R::re) b) {{ return {}; }})",
      row.complex.text, row.arity == 2 ? "b" : "a", outside, row.real.text);
}

const DeviceLibrary* library_of(const Formula& formula, const DeviceLibrary& usual = numbers_library) {
  return formula.library != nullptr ? formula.library : &usual;
}

// A row, made ready to record.
struct Operation {
  explicit Operation(const Row& definition)
      : row(definition),
        serves_others(is_helper(row)),
        has_cut(!row.real_needs_complex_if.empty() || row.complex.text.starts_with("atan2")),
        takes_only_reals(row.complex.text.empty() && row.rule != TypeRule::logic &&
                         std::ranges::count(complex_on_host_alone, row.name) == 0),
        maybe_real_expression(staying_real(row)),
        real{row.name, row.real.text, row.cost, library_of(row.real), check_of(row)},
        complex{row.name, row.complex.text, row.cost, library_of(row.complex)},
        maybe_real{row.name, maybe_real_expression, row.cost, library_of(row.complex, *real.library)},
        integer{row.name, row.integer.text, row.cost, library_of(row.integer, integers_library)},
        leaves_reals{row.name, row.real_needs_complex_if, Cost::cheap, real.library} {
    real.keeps_nan = complex.keeps_nan = maybe_real.keeps_nan = std::ranges::count(losing_nan, row.name) == 0;
    if (&row == &op::rdivide.row) real.quick = "quick_quotient(a, b, rare_operands)";
    if (&row == &op::sqrt.row) real.quick = "quick_root(a, rare_operands)";
  }

  std::string_view name_for_user() const { return serves_others ? trace::current_call.operation : row.name; }

  const Row& row;
  bool serves_others;
  bool has_cut;  // the sign of a zero imaginary part picks the side of a branch cut
  bool takes_only_reals;
  std::string maybe_real_expression;
  ScalarOp real, complex, maybe_real, integer, leaves_reals;
};

const Operation& operation_of(const Row& row) {
  static const std::span<const Row> rows = elementwise_rows();
  // By release, and never destroyed, since nodes point into them.
  static auto& all = *new std::vector<std::vector<std::unique_ptr<Operation>>>;
  const auto release = static_cast<std::size_t>(octave_release());
  if (release >= all.size()) all.resize(release + 1);
  if (all[release].empty()) {
    for (const Row& each : rows)
      all[release].push_back(std::make_unique<Operation>(row_for(each, octave_release())));
  }
  return *all[release][&row - rows.data()];
}

struct Signature {
  const ScalarOp* op;
  std::array<ElementType, 2> operands;
  ElementType result;
};

Signature integer_signature(const Operation& operation, ElementType first, ElementType second) {
  const Row& row = operation.row;
  const bool mixed = is_integer(first) && is_integer(second) && first != second;
  if (is_complex(first) || is_complex(second) || (mixed && row.rule != TypeRule::predicate)) {
    fail("type:mismatch", "{}: cannot combine {} with {}. Convert one to the other's class",
         operation.name_for_user(), describe(first), describe(second));
  }
  const ElementType common = is_integer(first) ? first : second;
  const auto operand = [&](ElementType type) {
    return is_integer(type) ? type : is_float(type) ? ElementType::float64 : common;
  };
  return {&operation.integer,
          {operand(first), operand(second)},
          row.rule == TypeRule::predicate ? ElementType::logical : common};
}

// A function of one operand passes its type twice.
Signature signature_for(const Operation& operation, ElementType first, ElementType second) {
  const Row& row = operation.row;
  constexpr auto logical = ElementType::logical;
  const bool stays_logical =
      first == logical && second == logical &&
      (row.rule == TypeRule::selection || (row.rule == TypeRule::predicate && row.arity == 2));
  if (row.rule == TypeRule::logic || stays_logical) return {&operation.real, {logical, logical}, logical};
  if ((is_integer(first) || is_integer(second)) && !row.integer.text.empty())
    return integer_signature(operation, first, second);

  const bool complex = is_complex(first) || is_complex(second);
  if (complex && row.complex.text.empty()) decline("complex values");
  const ElementType real =
      is_single(first) || is_single(second) ? ElementType::float32 : ElementType::float64;
  const auto operand = [&](ElementType type) { return is_complex(type) ? complex_of(real) : real; };
  const bool gives_complex =
      row.rule == TypeRule::complex_valued || (complex && row.rule != TypeRule::real_valued);
  const ElementType result = row.rule == TypeRule::predicate ? logical
                             : gives_complex                 ? complex_of(real)
                                                             : real;
  return {complex ? &operation.complex : &operation.real, {operand(first), operand(second)}, result};
}

bool has_whole_exponent(const Row& row, const Scalar* scalar) {
  return &row == &op::power.row && scalar != nullptr && scalar->imaginary() == 0 &&
         scalar->real() == std::floor(scalar->real());
}

Array made_in(const ArrayOrScalar& operand, ElementType type) {
  if (const Array* array = operand.array()) return convert(*array, type);
  const Scalar& scalar = *operand.scalar();
  if (scalar.type() == type) return filled(scalar);
  if (!is_float(scalar.type()) || !is_float(type)) return convert(filled(scalar), type);
  return filled(Scalar::of(type, scalar.real(), scalar.imaginary()));
}

// Calls `use` with the operand as an array of `type`, which is neither copied nor moved on the way.
template <class Use>
Array with_array(const ArrayOrScalar& operand, ElementType type, const Use& use) {
  const Array* array = operand.array();
  return array != nullptr && array->type() == type ? use(*array) : use(made_in(operand, type));
}

Array record(const Operation& operation, const Signature& signature, const ArrayOrScalar& first,
             const ArrayOrScalar& second) {
  return with_array(first, signature.operands[0], [&](const Array& a) {
    if (operation.row.arity == 1) return apply(*signature.op, signature.result, a.shape(), {&a});
    return with_array(second, signature.operands[1], [&](const Array& b) {
      const auto over = [&](const Shape& shape) {
        return apply(*signature.op, signature.result, shape, {&a, &b});
      };
      if (b.count() == 1 || a.shape() == b.shape()) return over(a.shape());
      if (a.count() == 1) return over(b.shape());
      return over(expanded_shape(operation.name_for_user(), a.shape(), b.shape()));
    });
  });
}

bool is_undecided(const ArrayOrScalar& operand) {
  return operand.array() != nullptr && may_be_real(*operand.array());
}

// Some operand may be real.
Array run_undecided(const Operation& operation, const ArrayOrScalar& first, const ArrayOrScalar& second) {
  const bool meets_integer =
      !operation.row.integer.text.empty() && (is_integer(first.type()) || is_integer(second.type()));
  const auto prepared = [&](const ArrayOrScalar& operand, bool is_cut) -> ArrayOrScalar {
    if (!is_undecided(operand)) return operand;
    const Array& array = *operand.array();
    if (meets_integer || operation.takes_only_reals) return checked_real_part(array);
    return is_cut ? real_if(acts_as_real(array), array) : operand;
  };
  const ArrayOrScalar a =
      prepared(first, operation.has_cut && !has_whole_exponent(operation.row, second.scalar()));
  const ArrayOrScalar b = operation.row.arity == 1 ? a : prepared(second, false);
  Signature signature = signature_for(operation, a.type(), b.type());
  const auto may_act_as_real = [](const ArrayOrScalar& operand) {
    return !is_complex(operand.type()) || is_undecided(operand);
  };
  if (signature.op == &operation.complex && may_act_as_real(first) && may_act_as_real(second))
    signature.op = &operation.maybe_real;
  return record(operation, signature, a, b);
}

// A row of one operand takes it twice.
Array run(const Row& row, const ArrayOrScalar& first, const ArrayOrScalar& second) {
  const Operation& operation = operation_of(row);
  if (is_undecided(first) || is_undecided(second)) return run_undecided(operation, first, second);
  return record(operation, signature_for(operation, first.type(), second.type()), first, second);
}

}  // namespace

Array Unary::operator()(const ArrayOrScalar& operand) const { return run(row, operand, operand); }

std::optional<Array> Unary::under(const Array& result) const {
  const Node& node = result.node();
  if (node.kind != NodeKind::elementwise) return std::nullopt;
  const Operation& own = operation_of(row);
  const bool is_own = node.op == &own.real || node.op == &own.complex || node.op == &own.maybe_real ||
                      node.op == &own.integer;
  if (!is_own || node.input(0).count != result.count()) return std::nullopt;
  note_inspected(node);
  return Array(node.input(0), result.shape());
}

Array Binary::operator()(const ArrayOrScalar& first, const ArrayOrScalar& second) const {
  return run(row, first, second);
}

bool may_leave_reals(const Row& row, const Scalar* last) {
  return !row.real_needs_complex_if.empty() && !has_whole_exponent(row, last);
}

bool leaves_reals(const Row& row, const ArrayOrScalar& first, const ArrayOrScalar& second) {
  const Operation& operation = operation_of(row);
  const Signature signature = signature_for(operation, first.type(), second.type());
  if (signature.op != &operation.real || !may_leave_reals(row, second.scalar())) return false;
  const Array leaves =
      record(operation, {&operation.leaves_reals, signature.operands, ElementType::logical}, first, second);
  return leaves.count() > 0 && !is_true(!leaves);
}

Array where(const Array& condition, const Array& chosen, const Array& otherwise) {
  static constexpr ScalarOp choice = keeping_nan({"where", "a ? b : c"});
  const Shape shape =
      expanded_shape("where", expanded_shape("where", condition.shape(), chosen.shape()), otherwise.shape());
  return apply(choice, chosen.type(), shape, {&condition, &chosen, &otherwise});
}

Shape expanded_shape(std::string_view name, const Shape& first, const Shape& second) {
  if (second.is_scalar() || first == second) return first;
  if (first.is_scalar()) return second;
  Extents extents(std::max(first.rank(), second.rank()));
  for (std::size_t dimension = 0; dimension < extents.size(); ++dimension) {
    const std::int64_t one = first[dimension];
    const std::int64_t other = second[dimension];
    if (one != other && one != 1 && other != 1) {
      fail("size:mismatch", "{}: sizes must agree, or be 1, in each dimension; got {} and {}", name,
           to_string(first), to_string(second));
    }
    extents[dimension] = one == 1 ? other : one;
  }
  return Shape(std::move(extents));
}

}  // namespace gpulab
