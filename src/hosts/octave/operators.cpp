#include "operators.hpp"

#include <octave/oct.h>
#include <octave/ov-typeinfo.h>

#include <utility>

#include "barrier.hpp"
#include "builtins/sparse/arguments.hpp"
#include "calls.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

template <octave_value::binary_op op>
octave_value binary(const octave_base_value& left, const octave_base_value& right) {
  static const Function& function = function_named(octave_value::binary_op_fcn_name(op));
  return call(function, {&left, &right});
}

template <octave_value::binary_op op>
octave_value beside_sparse(const octave_base_value& left, const octave_base_value& right) {
  const auto operand = [](const octave_base_value& value) {
    return sparse_if_special(octave_value(const_cast<octave_base_value*>(&value), true));
  };
  return binary<op>(operand(left).get_rep(), operand(right).get_rep());
}

template <octave_value::unary_op op>
octave_value unary(const octave_base_value& operand) {
  static const Function& function = function_named(octave_value::unary_op_fcn_name(op));
  return call(function, {&operand});
}

// host(i) = g first makes the target a gpuArray.
octave_base_value* widen(const octave_base_value& target) {
  return guarded([&] { return new GpuArrayValue(to_array(to_value(target))); });
}

octave_base_value* widen_sparse(const octave_base_value& target) {
  return guarded([&] { return new SparseValue(sparse::to_sparse(to_value(target))); });
}

// Stands for the target of text(i) = g, which the host's rules may leave as text.
class TextTarget : public octave_base_value {
 public:
  explicit TextTarget(const octave_base_value& target) : text_(target.clone()) {}

  octave_value subsasgn(const std::string& type, const std::list<octave_value_list>& subscripts,
                        const octave_value& value) override {
    return guarded([&] { return upload_if_possible(text_.subsasgn(type, subscripts, gather(value))); });
  }

 private:
  octave_value text_;
};

octave_base_value* keep_text(const octave_base_value& target) { return new TextTarget(target); }

template <int... ops>
void install_binary(octave::type_info& types, int left, int right,
                    std::integer_sequence<int, ops...> /*unused*/) {
  using Op = octave_value::binary_op;
  const bool has_sparse = left == SparseValue::static_type_id() || right == SparseValue::static_type_id();
  (types.install_binary_op(Op(ops), left, right, has_sparse ? beside_sparse<Op(ops)> : binary<Op(ops)>), ...);
}

template <octave_value::unary_op... ops>
void install_unary(octave::type_info& types, int type) {
  (types.install_unary_op(ops, type, unary<ops>), ...);
}

// Types are chosen by name, because looking each one up aborts Octave 7.
bool holds_numbers(std::string_view name) {
  return name.ends_with("scalar") || name.ends_with("matrix") || name.ends_with("range") ||
         name.ends_with("string") || name == "bool";
}

}  // namespace

// Octave derives the rest from these: compound operators such as a' * b, and g += h.
void install_operators(octave::type_info& types) {
  const int own = GpuArrayValue::static_type_id();
  constexpr auto binary_ops = std::make_integer_sequence<int, octave_value::op_struct_ref>();
  const int own_sparse = SparseValue::static_type_id();
  for (const int type : {own, own_sparse}) {
    install_binary(types, type, own, binary_ops);
    install_binary(types, type, own_sparse, binary_ops);
    install_unary<octave_value::op_not, octave_value::op_uplus, octave_value::op_uminus,
                  octave_value::op_transpose, octave_value::op_hermitian>(types, type);
  }
  types.install_non_const_unary_op(octave_value::op_incr, own, [](octave_base_value& value) {
    static_cast<GpuArrayValue&>(value).add(1);
  });
  types.install_non_const_unary_op(octave_value::op_decr, own, [](octave_base_value& value) {
    static_cast<GpuArrayValue&>(value).add(-1);
  });

  const string_vector names = types.installed_type_names();
  for (int type = 0; type < names.numel(); ++type) {
    if (!holds_numbers(names[type])) continue;
    const bool is_sparse = names[type].starts_with("sparse");
    const int widened = is_sparse ? own_sparse : own;
    types.install_widening_op(type, widened,
                              is_sparse                         ? widen_sparse
                              : names[type].ends_with("string") ? keep_text
                                                                : widen);
    for (const int on_device : {own, own_sparse}) {
      install_binary(types, on_device, type, binary_ops);
      install_binary(types, type, on_device, binary_ops);
      types.install_pref_assign_conv(type, on_device, widened);
    }
  }
}

}  // namespace gpulab::octave_host
