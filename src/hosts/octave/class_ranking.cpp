#include "class_ranking.hpp"

#include <octave/oct.h>
// These need the above.
#include <octave/cdef-manager.h>
#include <octave/ov-class.h>
#include <octave/symtab.h>

#include <algorithm>
#include <map>
#include <vector>

#include "octave_interpreter.hpp"
#include "source_line.hpp"

namespace gpulab::octave_host {
namespace {

// Octave has no call that lists its classdef classes. An explicit instantiation may name a private member.
using Classes = std::map<std::string, octave::cdef_class>;
const Classes& classdef_classes();

template <Classes octave::cdef_manager::*member>
struct ClassesAt {
  friend const Classes& classdef_classes() { return octave_interpreter().get_cdef_manager().*member; }
};
template struct ClassesAt<&octave::cdef_manager::m_all_classes>;

// A library's class stays level, so that a compiled function such as imerode(g, strel) still gets its
// fallback.
template <class Map, class FileOf>
void rank_new_classes(const Map& classes, std::vector<std::string>& seen, FileOf file_of) {
  const auto same_name = [](const auto& entry, const std::string& name) { return entry.first == name; };
  if (std::equal(classes.begin(), classes.end(), seen.begin(), seen.end(), same_name)) return;
  seen.clear();
  for (const auto& [name, definition] : classes) {
    seen.push_back(name);
    if (author_of(file_of(name, definition)) == Author::user)
      octave_interpreter().get_symbol_table().set_class_relationship(name, "gpuArray");
  }
}

}  // namespace

void rank_below_users_classes() {
  static std::vector<std::string> classdefs_seen;
  static std::vector<std::string> old_style_seen;
  rank_new_classes(
      classdef_classes(), classdefs_seen,
      [](const std::string&, const octave::cdef_class& definition) { return definition.file_name(); });
  rank_new_classes(octave_class::exemplar_map, old_style_seen, [](const std::string& name, const auto&) {
    return octave_interpreter().get_load_path().find_method(name, name);
  });
}

}  // namespace gpulab::octave_host
