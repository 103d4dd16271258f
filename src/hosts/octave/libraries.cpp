#include "libraries.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/defaults.h>
#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/parse.h>

#include "barrier.hpp"
#include "gpu_array_value.hpp"
#include "library_values.hpp"
#include "sparse_value.hpp"
#include "values.hpp"

namespace gpulab::octave_host {
namespace {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

ffi::Datum structs_from(const octave_value& value) {
  const octave_map map = value.map_value();
  const string_vector names = map.fieldnames();
  ffi::Structs structs = {shape_from(value.dims()), {}, {}};
  for (octave_idx_type field = 0; field < names.numel(); ++field) structs.names.push_back(names[field]);
  for (octave_idx_type index = 0; index < map.numel(); ++index) {
    for (const std::string& name : structs.names)
      structs.values.push_back(to_datum(map.contents(name)(index)));
  }
  return structs;
}

octave_value from_structs(const ffi::Structs& structs) {
  octave_map map(dimensions_of(structs.shape));
  for (std::size_t field = 0; field < structs.names.size(); ++field) {
    Cell values(map.dims());
    for (octave_idx_type index = 0; index < values.numel(); ++index)
      values(index) = from_datum(structs.values[index * structs.names.size() + field]);
    map.setfield(structs.names[field], values);
  }
  return map;
}

// Octave's own folders hold no libraries, and are too many to search at each load.
ffi::Folders search_path() {
  ffi::Folders folders;
  for (const std::string& folder : octave::interpreter::the_interpreter()->get_load_path().dir_list()) {
    if (folder != "." && !folder.starts_with(octave::config::fcn_file_dir())) folders.emplace_back(folder);
  }
  return folders;
}

octave_value_list with_prototypes_read(octave_value_list arguments) {
  if (arguments.length() < 2 || !arguments(1).is_function_handle()) return arguments;
  arguments(1) = octave::feval("gpulab_prototypes", ovl(arguments(1)), 1)(0);
  return arguments;
}

// Stands before the file in +gpulab, which holds the help: that would take longer than the call itself, and
// Octave 7 could not index its result.
class LibraryFunction : public octave_builtin {
 public:
  LibraryFunction(const std::string& name, const ffi::Verb& verb) : octave_builtin(fcn{}, name), verb_(verb) {
    lock();
  }

  octave_value_list execute(octave::tree_evaluator& /*evaluator*/, int outputs,
                            const octave_value_list& arguments) override {
    return run(verb_, arguments, outputs);
  }

  octave_value_list subsref(const std::string& type, const std::list<octave_value_list>& subscripts,
                            int outputs) override {
    if (type[0] != '(') return octave_builtin::subsref(type, subscripts, outputs);
    const octave_value_list results = run(verb_, subscripts.front(), type.size() == 1 ? outputs : 1);
    return type.size() == 1 ? results : octave_value(results(0)).next_subsref(outputs, type, subscripts);
  }

  std::string doc_string(const std::string& /*method*/) const override {
    bool found = false;
    return octave::get_help_from_file(octave::file_in_path(fmt::format("+gpulab/{}.m", verb_.name), ""),
                                      found);
  }

 private:
  const ffi::Verb& verb_;
};

}  // namespace

ffi::Datum to_datum(const octave_value& value) {
  const octave_base_value& held = value.get_rep();
  if (!is_on_device(value) && value.is_real_scalar() && value.is_double_type()) {
    const double number = value.double_value();
    return Scalar(ElementType::float64, &number);
  }
  if (const auto* pointer = pointer_in(held)) return *pointer;
  if (const auto* named = enum_in(held)) return *named;
  if (const auto* bound = session_in(held); bound != nullptr && bound->session) return *bound;
  if (value.is_string() && value.ndims() == 2 && (value.rows() <= 1 || value.columns() == 1)) {
    const charNDArray characters = value.char_array_value();
    return std::string(characters.data(), characters.numel());
  }
  if (value.isstruct()) return structs_from(value);
  if (value.iscell()) {
    const Cell cell = value.cell_value();
    ffi::List list = {shape_from(value.dims()), {}};
    for (octave_idx_type index = 0; index < cell.numel(); ++index)
      list.items.push_back(to_datum(cell(index)));
    return list;
  }
  if (value.is_undefined()) return Opaque{"no value"};
  if (value.is_range()) return to_datum(value.array_value());
  Value plain = to_value(held);
  if (auto* scalar = std::get_if<Scalar>(&plain)) return *scalar;
  if (auto* array = std::get_if<HostArray>(&plain)) return std::move(*array);
  if (auto* array = std::get_if<Array>(&plain)) return std::move(*array);
  return Opaque{describe(plain)};
}

LibraryArguments to_data(const octave_value_list& values) {
  LibraryArguments data;
  for (octave_idx_type index = 0; index < values.length(); ++index) data.push_back(to_datum(values(index)));
  return data;
}

octave_value from_datum(const ffi::Datum& datum) {
  const Overloaded convert = {[](const Scalar& scalar) {
                                return scalar.type() == ElementType::float64 ? octave_value(scalar.real())
                                                                             : to_octave(scalar);
                              },
                              [](const ffi::EnumValue& value) { return wrap(value); },
                              [](const ffi::SharedPointer& pointer) { return wrap(pointer); },
                              [](const ffi::Bound& bound) { return wrap(bound); },
                              [](const ffi::Structs& structs) { return from_structs(structs); },
                              [](const ffi::List& list) {
                                Cell cell(dimensions_of(list.shape));
                                for (octave_idx_type index = 0; index < cell.numel(); ++index)
                                  cell(index) = from_datum(list.items[index]);
                                return octave_value(cell);
                              },
                              [](const auto& plain) { return to_octave(plain); }};
  return std::visit(convert, static_cast<const ffi::Datum::variant&>(datum));
}

octave_value_list from_data(const ffi::Data& data) {
  octave_value_list values(std::ssize(data));
  for (octave_idx_type index = 0; index < values.length(); ++index) values(index) = from_datum(data[index]);
  return values;
}

octave_value_list run(const ffi::Verb& verb, const octave_value_list& arguments, int outputs) {
  return guarded([&] {
    const LibraryArguments data =
        to_data(verb.name == "loadlibrary" ? with_prototypes_read(arguments) : arguments);
    return from_data(verb({{data.data(), data.size()}, outputs_wanted(outputs), search_path}));
  });
}

void install_libraries(octave::interpreter& interpreter) {
  register_enum_type(interpreter.get_type_info());
  register_pointer_type(interpreter.get_type_info());
  register_session_type(interpreter.get_type_info());
  // As if defined at the prompt, since Octave 7 would warn that the files in +gpulab shadow built-ins.
  for (const ffi::Verb& verb : ffi::library_verbs()) {
    const auto install = [&](const std::string& name) {
      interpreter.get_symbol_table().install_cmdline_function(name,
                                                              octave_value(new LibraryFunction(name, verb)));
    };
    const std::string name(verb.name);
    install("gpulab." + name);
    if (name != "library" && name != "constants") install(name);
  }
}

}  // namespace gpulab::octave_host
