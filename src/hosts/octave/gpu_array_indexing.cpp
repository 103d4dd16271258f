// Indexing of a gpuArray, assignment to it, and static functions such as gpuArray.zeros.
#include <octave/oct.h>
// These need the above.
#include <octave/ov-null-mat.h>
#include <octave/parse.h>

#include "barrier.hpp"
#include "calls.hpp"
#include "class_names.hpp"
#include "common/static_functions.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

using Subscripts = std::list<octave_value_list>;

// gpuArray.zeros(3) calls gpuArray with no arguments, then indexes that empty array with .zeros(3).
octave_value call_static(const std::string& name, const octave_value_list& arguments) {
  return guarded([&]() -> octave_value {
    if (name == "colon") return colon_on_device(arguments);
    return call(hosts::static_function_named(name), with_remembered_classes(arguments), 1)(0);
  });
}

octave_value_list from(octave_idx_type first, const octave_value_list& list) {
  return list.slice(first, list.length() - first);
}

octave_value_list index_on_host(const octave_value_list& arguments) {
  return ovl(octave_value(arguments(0)).index_op(from(1, arguments)));
}

octave_value_list assign_on_host(const octave_value_list& arguments) {
  return ovl(
      octave_value(arguments(0)).assign(octave_value::op_asn_eq, "(", {from(2, arguments)}, arguments(1)));
}

octave_value_list remove_on_host(const octave_value_list& arguments) {
  return ovl(octave_value(arguments(0))
                 .assign(octave_value::op_asn_eq, "(", {from(1, arguments)}, octave_null_matrix::instance));
}

}  // namespace

octave_value_list GpuArrayValue::subsref(const std::string& type, const Subscripts& subscripts,
                                         int /*outputs*/) {
  return subsref(type, subscripts);
}

octave_value GpuArrayValue::subsref(const std::string& type, const Subscripts& subscripts) {
  if (type.size() == 1 && type[0] == '(') return do_index_op(subscripts.front(), false);
  if (type[0] == '(') return do_index_op(subscripts.front(), false).next_subsref(type, subscripts);
  if (type[0] != '.' || !is_zero_by_zero()) {
    error_with_id("gpulab:index:field", "a gpuArray cannot be indexed with %c", type[0]);
  }
  const bool has_arguments = type.size() > 1 && type[1] == '(';
  const octave_value_list arguments = has_arguments ? *std::next(subscripts.begin()) : octave_value_list();
  return call_static(subscripts.front()(0).string_value(), arguments)
      .next_subsref(type, subscripts, has_arguments ? 2 : 1);
}

octave_value GpuArrayValue::do_index_op(const octave_value_list& subscripts, bool /*resize_ok*/) {
  static const Function& index = function_named("index");
  return call(index, {this}, &subscripts, index_on_host);
}

octave_value GpuArrayValue::subsasgn(const std::string& type, const Subscripts& subscripts,
                                     const octave_value& value) {
  static const Function& assign = function_named("assign");
  static const Function& remove = function_named("remove");
  if (type != "(")
    error_with_id("gpulab:index:field", "a gpuArray can be assigned to only as x(...) = value");
  if (!value.isnumeric() && !value.islogical() && !value.is_string()) {
    error_with_id("gpulab:value:unsupported", "assignment: a value of class %s cannot go into a gpuArray",
                  value.class_name().c_str());
  }
  if (value.isnull()) return call(remove, {this}, &subscripts.front(), remove_on_host);
  return call(assign, {this, &value.get_rep()}, &subscripts.front(), assign_on_host);
}

}  // namespace gpulab::octave_host
