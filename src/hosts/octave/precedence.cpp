#include "precedence.hpp"

#include <octave/input.h>
#include <octave/load-path.h>
#include <octave/symtab.h>

#include "class_names.hpp"
#include "method_files.hpp"
#include "octave_interpreter.hpp"
#include "source_line.hpp"
#include "sparse_value.hpp"

namespace gpulab::octave_host {
namespace {

std::uint64_t path_changes = 0;
std::uint64_t path_rereadings = 1;

// Octave does not say when it has read its path again, but that empties its list of packages. So this leaves
// a mark there, with a name that no listing shows, and says whether the last one had gone. The list is
// private, and an explicit instantiation may name a private member.
bool renew_mark_on_path();

template <auto member>
struct PackagesAt {
  friend bool renew_mark_on_path() {
    static const std::string mark = ".gpulab";
    return (octave_interpreter().get_load_path().*member).try_emplace(mark).second;
  }
};
template struct PackagesAt<&octave::load_path::m_package_map>;

// With `or_array`, the first gpuArray stands in if there is no other object.
const octave_value* first_object(const octave_value_list& arguments, bool or_array) {
  const octave_value* array = nullptr;
  for (octave_idx_type index = 0; index < arguments.length(); ++index) {
    const octave_value& argument = arguments(index);
    if (!argument.isobject()) continue;
    if (!is_on_device(argument)) return &argument;
    if (or_array && array == nullptr) array = &argument;
  }
  return array;
}

}  // namespace

void OverrideFinder::look_at_path() {
  octave::symbol_table& symbols = octave_interpreter().get_symbol_table();
  // Octave itself looks again after each prompt. It reads the path when it finds no function, and so sees a
  // file that was just written.
  const std::pair now(Vlast_prompt_time.double_value(), path_changes);
  const bool is_stale = std::exchange(path_read_at_, now) != now;
  if (is_stale && symbols.find_built_in_function(name_).is_undefined()) symbols.find_function(name_);
  if (renew_mark_on_path()) ++path_rereadings;
  if (std::exchange(rereadings_seen_, path_rereadings) == path_rereadings && !is_stale) return;
  octave::load_path& path = octave_interpreter().get_load_path();
  has_overloads_ = !path.overloads(name_).empty() || symbols.find_autoload(name_).is_defined();
  const std::string file = path.find_fcn(name_);
  is_only_octaves_ = !has_overloads_ && (file.empty() || author_of(file) == Author::octave);
}

bool OverrideFinder::are_none() {
  look_at_path();
  return is_only_octaves_ &&
         !octave_interpreter().get_symbol_table().find_cmdline_function(name_).is_user_code();
}

// Octave's own search would take longer than the call, and read the whole path for a function that it lacks.
octave_value OverrideFinder::find(const octave_value_list& arguments) {
  if (are_none() && first_object(arguments, false) == nullptr) return {};
  octave::symbol_table& symbols = octave_interpreter().get_symbol_table();
  octave_value found;
  if (const octave_value* chooser = first_object(arguments, has_overloads_))
    found = symbols.find_method(name_, host_class(*chooser));
  if (!found.is_user_code()) found = symbols.find_cmdline_function(name_);
  if (!found.is_user_code()) found = has_overloads_ ? symbols.find_autoload(name_) : octave_value();
  if (found.is_undefined()) found = symbols.find_user_function(name_);
  if (found.is_undefined() || found.is_copy_of(known_to_be_ours_)) return {};
  const std::string file = found.function_value()->fcn_file_name();
  const Author author = author_of(file);
  // pkg leaves no mark beside compiled functions.
  const bool is_replaced =
      (author == Author::package || found.is_dld_function()) && method_stands_for(name_, file);
  if ((author == Author::user || author == Author::package) && !is_replaced) return found;
  known_to_be_ours_ = found;
  return {};
}

octave_value OverrideFinder::find_plain() {
  look_at_path();
  octave::symbol_table& symbols = octave_interpreter().get_symbol_table();
  if (has_overloads_) return symbols.find_function(name_);
  const octave_value typed = symbols.find_cmdline_function(name_);
  return typed.is_defined() ? typed : symbols.find_user_function(name_);
}

void note_path_change() { ++path_changes; }

}  // namespace gpulab::octave_host
