// lib.pointer and libstruct as a native type of Octave's interpreter.
#include "library_values.hpp"
// These need the above.
#include <octave/ov-typeinfo.h>

#include <algorithm>
#include <set>

#include "barrier.hpp"
#include "common/display.hpp"
#include "dispatch.hpp"
#include "ffi/pointer.hpp"
#include "ffi/pointer_contents.hpp"
#include "octave_interpreter.hpp"

namespace gpulab::octave_host {
namespace {

using Subscripts = std::list<octave_value_list>;

const ffi::Verb* verb_named(std::string_view name) {
  const auto found = std::ranges::find(ffi::pointer_verbs(), name, &ffi::Verb::name);
  return found == ffi::pointer_verbs().end() ? nullptr : &*found;
}

// Each libstruct type is a class of its own, so methods are installed as classes appear.
void ensure_methods(const std::string& owner) {
  static auto& owners = *new std::set<std::string>;
  if (!owners.insert(owner).second) return;
  for (const ffi::Verb& verb : ffi::pointer_verbs()) {
    const auto body = [&verb](const octave_value_list& arguments, int outputs) {
      return run(verb, arguments, outputs);
    };
    install_method(octave_interpreter().get_symbol_table(), std::string(verb.name), body, owner);
  }
}

Subscripts after(const Subscripts& subscripts, std::size_t count) {
  return {std::next(subscripts.begin(), static_cast<std::ptrdiff_t>(count)), subscripts.end()};
}

class PointerValue : public HandleValue {
 public:
  PointerValue() : pointer_(std::make_shared<ffi::Pointer>()) {}
  explicit PointerValue(ffi::SharedPointer pointer) : pointer_(std::move(pointer)) {}

  static inline int id = -1;
  const ffi::SharedPointer& pointer() const { return pointer_; }

  int type_id() const override { return id; }
  std::string type_name() const override { return "lib.pointer"; }
  std::string class_name() const override {
    return is_struct() ? "lib." + pointer_->target->name : "lib.pointer";
  }
  octave_base_value* clone() const override { return new PointerValue(pointer_); }

  octave_base_value* empty_clone() const override { return new PointerValue; }

  octave_value as_uint64() const override {
    return octave_uint64(reinterpret_cast<std::uintptr_t>(pointer_->address));
  }

  bool is_true() const override { return !run(*verb_named("isNull"), ovl(self()), 1)(0).is_true(); }

  // What isequal compares and a MAT file holds. Not the data, which may lead in a circle.
  octave_map map_value() const override {
    octave_scalar_map fields;
    fields.assign("DataType", data_type(*pointer_));
    fields.assign("Address", as_uint64());
    return fields;
  }

  string_vector map_keys() const override {
    return run(*verb_named("fieldnames"), ovl(self()), 1)(0).string_vector_value();
  }

  using HandleValue::subsref;
  octave_value_list subsref(const std::string& type, const Subscripts& subscripts, int outputs) override {
    return guarded([&]() -> octave_value_list {
      const FieldPath path = field_path_of(type, subscripts);
      const ffi::Verb* method = path.fields.empty() ? verb_named(path.first) : nullptr;
      if (method == nullptr) return read(path).next_subsref(outputs, type, subscripts, path.steps);
      octave_value_list arguments = ovl(self());
      if (type.starts_with(".(")) arguments.append(*std::next(subscripts.begin()));
      const std::size_t steps = type.starts_with(".(") ? 2 : 1;
      if (steps == type.size()) return run(*method, arguments, outputs);
      return run(*method, arguments, 1)(0).next_subsref(outputs, type, subscripts, steps);
    });
  }

  octave_value subsasgn(const std::string& type, const Subscripts& subscripts,
                        const octave_value& value) override {
    return guarded([&] {
      const FieldPath path = field_path_of(type, subscripts);
      octave_value whole = value;
      if (path.steps < type.size()) {
        whole = read(path);
        whole.assign(octave_value::op_asn_eq, type.substr(path.steps), after(subscripts, path.steps), value);
      }
      if (path.fields.empty()) {
        run(*verb_named("set"), ovl(self(), path.first, whole), 0);
      } else {
        ffi::set_field(*pointer_, path.fields, to_call_value(whole));
      }
      return self();
    });
  }

  void print_raw(std::ostream& stream, bool /*as_read_syntax*/) const override {
    for (const std::string& line : hosts::display_of(*pointer_)) {
      indent(stream);
      stream << "  " << line;
      newline(stream);
    }
  }

  void short_disp(std::ostream& stream) const override { stream << data_type(*pointer_); }

 private:
  // How far a chain of subscripts leads into the C memory itself, where one field can be set alone.
  struct FieldPath {
    std::string first;
    std::vector<std::string> fields;
    std::size_t steps;
  };

  // A value that is being loaded starts as a copy of the registered one, and would share its pointer.
  bool become_empty() override {
    pointer_ = std::make_shared<ffi::Pointer>();
    ensure_methods(class_name());
    return true;
  }

  bool is_struct() const { return pointer_->role == ffi::Role::structure; }
  octave_value self() const { return octave_value(const_cast<PointerValue*>(this), true); }

  FieldPath field_path_of(const std::string& type, const Subscripts& subscripts) const {
    std::vector<std::string> names;
    for (auto each = subscripts.begin(); names.size() < type.size() && type[names.size()] == '.'; ++each)
      names.push_back((*each)(0).string_value());
    if (names.empty()) {
      fail("ffi:noSuchField", "a {} cannot be indexed with {}. Use {}", class_name(),
           type[0] == '(' ? "()" : "{}", is_struct() ? "its fields" : "p.Value, or p + n");
    }
    const std::string first = names[0];
    if (!is_struct() && first != "Value") return {first, {}, 1};
    if (!is_struct()) names.erase(names.begin());
    names.resize(field_depth(*pointer_, names));
    return {first, names, std::max<std::size_t>(names.size() + (is_struct() ? 0 : 1), 1)};
  }

  octave_value read(const FieldPath& path) const {
    if (!path.fields.empty()) return from_call_value(field_of(*pointer_, path.fields));
    return run(*verb_named("get"), ovl(self(), path.first), 1)(0);
  }

  ffi::SharedPointer pointer_;
};

octave_value add(const octave_base_value& left, const octave_base_value& right) {
  const auto share = [](const octave_base_value& value) {
    return octave_value(const_cast<octave_base_value*>(&value), true);
  };
  return run(*verb_named("plus"), ovl(share(left), share(right)), 1)(0);
}

template <bool wanted>
octave_value compare_pointers(const octave_base_value& left, const octave_base_value& right) {
  return ((*pointer_in(left))->address == (*pointer_in(right))->address) == wanted;
}

}  // namespace

void register_pointer_type(octave::type_info& types) {
  const int own = PointerValue::id =
      types.register_type("lib.pointer", "lib.pointer", octave_value(new PointerValue));
  types.install_binary_op(octave_value::op_eq, own, own, compare_pointers<true>);
  types.install_binary_op(octave_value::op_ne, own, own, compare_pointers<false>);
  const string_vector names = types.installed_type_names();
  for (int type = 0; type < names.numel(); ++type) {
    if (!names[type].ends_with("scalar")) continue;
    types.install_binary_op(octave_value::op_add, own, type, add);
    types.install_binary_op(octave_value::op_add, type, own, add);
  }
}

octave_value wrap(const ffi::SharedPointer& pointer) {
  const octave_value value(new PointerValue(pointer));
  ensure_methods(value.class_name());
  return value;
}

const ffi::SharedPointer* pointer_in(const octave_base_value& value) {
  return value.type_id() == PointerValue::id ? &static_cast<const PointerValue&>(value).pointer() : nullptr;
}

}  // namespace gpulab::octave_host
